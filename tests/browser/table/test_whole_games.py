import asyncio

import pytest
from playwright.async_api import expect

from ddz_engine import legal_plays, pick_cards, ranks_of
from tests.browser.devices import Finger, Keyboard, Mouse
from tests.browser.tabs import LAN_HOST
from tests.harness.game import TOP_BID, longest_lead

pytestmark = pytest.mark.asyncio(loop_scope="session")


def brisk_play(view):
    """Long leads, and one play in answer from each seat, make a short game for all three."""
    if not view.last_play:
        return longest_lead(view.hand)
    answers = legal_plays(ranks_of(view.hand), view.last_play)
    has_played = len(view.hand) < 17 or view.seat == view.landlord
    return pick_cards(view.hand, str(answers[0])) if answers and not has_played else ()


async def own_turns(tab):
    """Each turn, once the page offers its moves, until the game ends."""
    await tab.received.expect("table")
    turn = None
    while True:
        await tab.received.until(
            lambda made=turn: tab.table.finished or (tab.table.my_turn and tab.table.turn != made)
        )
        if tab.table.finished:
            return
        turn = tab.table.turn
        await tab.expect_my_turn()
        yield turn


async def play_to_the_end(device):
    tab = device.tab
    async for _ in own_turns(tab):
        if tab.table.mode == "rob" and tab.table.phase != "playing":
            # One such turn may follow another within the time of a double tap.
            await tab.press("#bids .gold, #double")
        elif tab.table.phase == "bidding":
            await device.bid(TOP_BID)
        elif cards := brisk_play(tab.table.view()):
            await device.select(cards)
            await device.play()
        else:
            await device.pass_()


async def expect_result(tab, record):
    verdict = "You win!" if record["scores"][tab.table.seat] > 0 else "You lose"
    await expect(tab["#result-title"]).to_have_text(verdict)
    await expect(tab["#result .score"]).to_have_text([f"{score:+,}" for score in record["scores"]])
    for seat, hand in enumerate(record["hands"]):
        await tab.expect_cards(f'#result [data-seat="{seat}"] .left-over', hand)
    assert tab.received.all("error") == []


@pytest.mark.long
async def test_three_people_play_a_game_by_mouse_touch_and_keyboard(tabs, lobby):
    accounts = [await lobby.sign_up() for _ in range(3)]
    devices = [
        Mouse(await tabs.open(accounts[0], viewport={"width": 1024, "height": 640})),
        Finger(await tabs.open(accounts[1], has_touch=True, is_mobile=True)),
        Keyboard(await tabs.open(accounts[2])),
    ]
    mouse, finger, keyboard = (device.tab for device in devices)
    await mouse.room(lobby.room).click()
    await finger.room(lobby.room).tap()
    await keyboard.room(lobby.room).press("Enter")

    await asyncio.gather(*map(play_to_the_end, devices))

    record = await lobby.record(mouse.table.id)
    assert record["reason"] == "played"
    for account, tab in zip(accounts, (mouse, finger, keyboard), strict=True):
        await expect_result(tab, record)
        me = await lobby.get("/api/me", headers={"Authorization": f"Bearer {account.token}"})
        assert me["balance"] == 10_000 + record["deltas"][tab.table.seat]
        await tab["#exit"].press("Enter")
        await expect(tab["#lobby"]).to_be_visible()
        await expect(tab["#balance"]).to_have_text(f"{me['balance']:,}")


async def test_a_phone_on_plain_http_signs_up_and_plays_a_game(tabs, lobby):
    tab = await tabs.open(host=LAN_HOST, has_touch=True, is_mobile=True)
    assert await tab.page.evaluate(
        "[location.hostname, isSecureContext, 'randomUUID' in crypto, 'clipboard' in navigator]"
    ) == [LAN_HOST, False, False, False]
    others = [await lobby.connect() for _ in range(2)]
    for other in others:
        await other.do("join", room=lobby.room)

    await tab.sign_up("Lin")
    await tab.room(lobby.room).tap()
    for other in others:
        await other.expect("table")
    await asyncio.gather(play_to_the_end(Finger(tab)), *(o.play_to_the_end() for o in others))

    await expect_result(tab, await lobby.record(tab.table.id))
