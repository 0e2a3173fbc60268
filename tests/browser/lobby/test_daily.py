"""The daily challenge, from the lobby's button to the day's list."""

import re

import pytest
from playwright.async_api import expect

from ddz_ai import choose_move
from ddz_engine import Bid, PlayCards
from tests.browser.devices import Keyboard
from tests.browser.scripted_gateway import daily_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def play_as_par(tab, begun):
    """Plays the tab's table number `begun` with the moves that set par."""
    await tab.received.until(lambda: len({f["table"] for f in tab.received.all("table")}) == begun)
    keyboard, turn = Keyboard(tab), None
    while True:
        await tab.received.until(
            lambda made=turn: tab.table.finished or (tab.table.my_turn and tab.table.turn != made)
        )
        if tab.table.finished:
            return
        turn, move = tab.table.turn, choose_move(tab.table.view(), "strong")
        await tab.expect_my_turn()
        if isinstance(move, Bid):
            await tab.press(f'#bids [data-amount="{move.amount}"]')
        elif isinstance(move, PlayCards):
            await keyboard.select(move.cards)
            await keyboard.play()
        else:
            await keyboard.pass_()


@pytest.mark.long
async def test_a_phone_plays_the_day_through(tabs, lobby):
    account = await lobby.sign_up()
    tab = await tabs.open(account, has_touch=True, is_mobile=True)
    await tab["#daily-open"].tap()
    await expect(tab["#daily-terms"]).to_contain_text("Six deals a day")
    await tab.press("#daily-play")
    await expect(tab["#game-kind"]).to_contain_text("1 of 6")
    await play_as_par(tab, 1)
    await expect(tab["#daily-par"]).to_contain_text("Matched par · 1 point")
    await expect(tab["#result"]).to_contain_text("Deal checked")

    await tab.press("#daily-par-replay")
    await expect(tab["#replay-seats bdi"].nth(tab.table.seat)).to_have_text("Par")
    await expect(tab.page).to_have_url(re.compile(f"#par={tab.table.id}$"))
    await tab.page.reload()
    await expect(tab["#replay-about"]).to_contain_text("The bot's play")
    await tab.press("#replay-close")

    await tab.press("#daily-next")
    await expect(tab["#game-kind"]).to_contain_text("2 of 6")
    await tab.expect_my_turn()
    await tab.go_back()
    await expect(tab["#question"]).to_contain_text("Give this deal up?")
    await tab.press("#question-yes")
    await expect(tab["#daily-open"]).to_contain_text("2 of 6")
    await tab.press("#daily-open")
    await expect(tab["#daily-deals li"]).to_contain_text(["Matched par", "Given up", "Not played"])

    for number in range(3, 7):
        await tab.press("#daily-play" if number == 3 else "#daily-next")
        await play_as_par(tab, number)
        await expect(tab["#daily-par"]).to_contain_text("Matched par")
    await tab.press("#daily-see-list")
    await expect(tab["#daily-list .mine .score"]).to_have_text("5")
    await expect(tab["#daily-note"]).to_have_text("5 points · 1-day streak")
    await expect(tab["#daily-next-day"]).to_contain_text("New deals in")
    assert tab.received.all("error") == []


async def test_par_is_awaited_and_a_deal_that_is_given_back_says_so(pages, gateway):
    tab = await pages.open(socket=gateway, stop_time=True, locale="zh-CN")
    await expect(tab["#daily-open"]).to_contain_text("每日挑战")
    await tab.press("#daily-open")
    await tab["#daily-play"].dblclick()
    await gateway.requests.expect("daily")
    gateway.replies["me/daily"] = daily_of((gateway.table[:-1] + "1", None))
    await gateway.deal_under_way(practice=True, room="@daily")
    gateway.finish(reason="aborted", winner=None)
    await tab.run_clock_until("#daily-par", "正在计算基准分")
    gateway.replies["me/daily"] = daily_of()
    await tab.run_clock_until("#daily-par", "不计成绩")
    assert len(gateway.requests.all("daily")) == 1
