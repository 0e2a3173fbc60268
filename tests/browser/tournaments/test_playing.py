"""A tournament of each scoring, played through on the real servers."""

import asyncio
import csv
import re

import pytest
from playwright.async_api import expect

from tests.browser.devices import Keyboard
from tests.browser.table.test_whole_games import play_to_the_end
from tests.harness.stage import until
from tests.tournaments.cup import Cup

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.long]

DESKTOP = {"width": 1280, "height": 800}


async def sit(tabs, sockets, number):
    """Wait for everybody's game of that number. Returns the sockets of one table with no tab."""
    for tab in tabs:
        await tab.received.until(lambda tab=tab: len(games_in(tab.received)) == number)
        await tab.expect_hand(tab.table.hand)
    for socket in sockets:
        await socket.until(lambda socket=socket: len(games_in(socket)) == number)
    taken = {tab.table.id for tab in tabs}
    apart = next(socket.table.id for socket in sockets if socket.table.id not in taken)
    return [socket for socket in sockets if socket.table.id == apart]


def games_in(log):
    return {frame["table"] for frame in log.all("table") if frame["seat"] is not None}


async def play(tabs=(), sockets=()):
    by_keyboard = (play_to_the_end(Keyboard(tab)) for tab in tabs)
    await asyncio.gather(*by_keyboard, *(socket.play_to_the_end() for socket in sockets))


async def test_one_is_made_shared_joined_by_a_newcomer_and_played_for_chips(tabs, lobby):
    host = await tabs.new_player()
    await host["#tournaments-open"].click()
    await host.press("#tournament-new")
    await host["#new-name"].fill("  <b>Friday</b> cup ")
    for term, value in {"rounds": "2", "deals": "1", "break": "10", "room": lobby.room}.items():
        await host[f"#new-{term}"].select_option(value)
    await host["#new-name"].press("Enter")
    await expect(host["#tournament-name"]).to_have_text("<b>Friday</b> cup")
    await expect(host["#tournament-note"]).to_contain_text("You are in")
    await host.page.wait_for_function("document.querySelector('#tournament-qr').naturalWidth")
    link = await host.copied_by("#tournament-share")
    cup = Cup(lobby, None, link.partition("#tournament=")[2])

    guest = await tabs.open(link=f"#tournament={cup.id}", locale="zh-CN", viewport=DESKTOP)
    await expect(guest["#standings li"]).to_have_count(1)
    await guest.press("#tournament-join")
    await expect(guest["#welcome"]).to_contain_text("<b>Friday</b> cup")
    await guest.sign_up("=1+1")
    await expect(guest["#standings .mine"]).to_contain_text("=1+1")
    others = [await lobby.connect() for _ in range(8)]
    for other in others:
        await cup.do("join", other)
    await host.press("#tournament-tab-standings")
    await host.press(f'[data-player="{others.pop().account.id}"] .remove')
    await host.press("#question-yes")
    await expect(guest["#standings li"]).to_have_count(9)

    # An entrant need not wait on the tournament's page.
    await guest.escape()
    await expect(guest["#tournaments-open"]).to_contain_text("你的比赛")
    await guest.press("#help-open")
    await host.press("#tournament-start")
    await host.press("#question-yes")
    slowest = await sit([host, guest], others, 1)
    await expect(host["#game-kind"]).to_contain_text("Round 1, deal 1")
    await play([host, guest], [other for other in others if other not in slowest])

    await expect(host["#tournament-next"]).to_contain_text("1 table is still playing")
    await host.press("#result-standings")
    await host.press("#tournament-tab-rounds")
    await expect(host['#round a[href*="#game="]']).to_have_count(2)
    await host.press('#round a[href*="#watch="]')
    await expect(host[".watching #game-kind"]).to_contain_text("Round 1, deal 1")
    # A refresh there must not cost them their seat.
    await host.page.reload()
    await host.received.expect("welcome", 2)
    await play(sockets=slowest)

    await sit([host, guest], others, 2)
    await expect(host["#game-kind .in-full"]).to_have_text(
        re.compile(r"Round 2, deal 1\s+Place \d/9")
    )
    await play([host, guest], others)
    standings = (await cup.until(state="finished"))["standings"]
    for tab in (host, guest):
        await tab.press("#result-standings")
        await expect(tab["#podium bdi"]).to_have_text([one["name"] for one in standings[:3]])
        await expect(tab["#standings li bdi"]).to_have_text([one["name"] for one in standings])
        await expect(tab["#tournament-checked"]).to_have_class("checked")

    async with host.page.expect_download() as downloading:
        await host.press("#standings-csv")
    text = (await (await downloading.value).path()).read_text("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["id"] for row in rows] == [one["id"] for one in standings]
    assert "'=1+1" in [row["name"] for row in rows]

    await until(lambda: cup.id not in lobby.stack.probe.ids("tournament"))  # The archive has it.
    await host["#standings .entrant"].first.press("Enter")
    await expect(host["#places a"]).to_have_text(re.compile("^1<b>Friday</b> cupof 9"))


async def test_a_duplicate_deal_is_compared_once_every_table_has_ended_it(tabs, lobby):
    others = [await lobby.connect() for _ in range(8)]
    terms = {"scoring": "duplicate", "deals": 2, "size": 9, "break_seconds": 5}
    cup = await Cup.made(lobby, others, room=lobby.room, **terms)
    account = await lobby.sign_up()
    tab = await tabs.open(account, link=f"#tournament={cup.id}")
    await tab.press("#tournament-join")
    await sit([tab], others, 1)
    await play([tab], others)

    slowest = await sit([tab], others, 2)
    dealt = tab.table.hand
    await expect(tab["#watchers"]).to_be_disabled()
    await play([tab], [other for other in others if other not in slowest])
    await expect(tab["#tournament-next"]).to_contain_text("1 table is still playing")
    await expect(tab["#replay-open, #result-compare, #deal-mark"]).to_have_count(0)
    await play(sockets=slowest)

    await expect(tab["#comparison-lines a"]).to_have_count(3)
    round, seat = await cup.read("/rounds/1", player=account.id), tab.table.seat
    scores = sorted((table["games"][1]["scores"][seat] for table in round["tables"]), reverse=True)
    shown = [f"{score:+,}" if score else "0" for score in scores]
    await expect(tab["#comparison-lines .figures b"]).to_have_text(shown)
    share = round["yours"]["games"][1]["shares"][seat]
    await expect(tab["#comparison-share"]).to_have_text(f"{share:g}%")
    await tab.expect_cards("#comparison-hand", dealt)

    await tab["#comparison-lines a:not(.mine)"].first.press("Enter")
    await tab.expect_cards(f'#replay [data-seat="{seat}"] .held', dealt)
    await tab.go_back()
    await tab.press("#comparison-standings")
    await expect(tab["#tournament-checked"]).to_have_class("checked")

    stranger = await tabs.open(link=f"#tournament={cup.id}", viewport=DESKTOP)
    await stranger.press("#tournament-tab-rounds")
    await stranger.button("Compare deal 1").press("Enter")
    await expect(stranger["#comparison-lines a"]).to_have_count(3)
