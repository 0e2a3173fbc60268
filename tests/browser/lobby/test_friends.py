"""Friends' tables and replays, on phones."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from ddz_engine import Game
from tests.browser.scripted_gateway import party_of, scorer
from tests.browser.tabs import LAN_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"has_touch": True, "is_mobile": True}


async def let_autoplay_finish(tab):
    await tab.start_autoplay()
    await expect(tab["#rematch"]).to_be_visible()


@pytest.mark.long
async def test_two_friends_and_a_bot_play_twice_and_the_host_removes_one_whose_score_stays(tabs):
    host = await tabs.new_player(host=LAN_HOST, **PHONE)
    await host.button("Play with friends").tap()
    await host.press("#party-form button")
    await expect(host["#party-code"]).to_have_text(re.compile(r"^\w{4}-\w{4}$"))
    await expect(host["#party-qr"]).not_to_have_js_property("naturalWidth", 0)
    await expect(host["#party-note"]).to_contain_text("Share the link")
    await host.button("Copy the link").tap()
    await expect(host["#party-share"]).to_have_text("Copied")

    # A newcomer, who must choose a name on the way.
    link = await host["#party-link"].inner_text()
    friend = await tabs.open(host=LAN_HOST, link=link[link.index("#") :], **PHONE)
    await expect(friend["#welcome"]).to_contain_text("A friend has asked you")
    await friend.sign_up("<b>Mei</b>")
    await expect(host["#party-seats bdi"]).to_have_text(["Player 1", "<b>Mei</b>", "Empty seat"])
    await host.press("#party-bots")
    await expect(friend["#party-bots"]).to_have_text("No bots")
    await expect(friend["#party .remove"]).to_have_count(0)

    total = [0, 0, 0]
    for button in ("#party-ready", "#rematch"):
        await host.press(button)
        if button == "#rematch":
            await expect(friend['#result [data-seat="0"]']).to_contain_text("✓ Rematch")
        await friend.press(button)
        await asyncio.gather(let_autoplay_finish(host), let_autoplay_finish(friend))
        assert [seat["bot"] for seat in host.table.seats] == [False, False, True]
        total = [a + b for a, b in zip(total, host.table.finished["scores"], strict=True)]
        await expect(friend["#result .total"]).to_have_text([f"Total {shown(n)}" for n in total])

    await host.press("#exit")
    await host.press("#party .remove")
    await host.press("#question-yes")
    await expect(friend["#result-note"]).to_contain_text("The host has removed you")
    await host.page.reload()
    await host.press("#party-scores")
    # Whoever has left comes last.
    await expect(host["#sheet .score"]).to_have_text([shown(total[seat]) for seat in (0, 2, 1)])
    await expect(host["#sheet tbody th"]).to_have_text(["Game 2", "Game 1"])

    await friend.press("#exit")
    await expect(friend["#balance"]).to_have_text("10,000")
    await friend.press("#friends-open")

    async def join_with(code):
        await friend["#code"].fill(code)
        await friend.press("#join-code")

    await join_with("nothing")
    await expect(friend["#friends-error"]).to_be_visible()
    await join_with(link)
    await expect(friend["#friends-error"]).to_contain_text("Ask them for a new invitation")
    await host.page.keyboard.press("Escape")
    await host.press("#party-new-code")
    await host.press("#question-yes")
    await expect(host["#party-link"]).not_to_have_text(link)
    await join_with(f"Come and play: {await host['#party-link'].inner_text()}")
    await expect(friend["#party"]).to_be_visible()
    await friend.expect_history("lobby", "party")
    await friend.go_back()
    await friend.press("#question-yes")
    await expect(host["#party-seats bdi"]).to_have_text(["Player 1", "Bot", "Bot"])


async def test_a_friend_is_told_how_the_table_stands_and_can_still_use_the_top_bar(pages, gateway):
    gateway.welcome["party_left"] = "expired"
    tab = await pages.open(socket=gateway, **PHONE)
    await expect(tab["#lobby-notice"]).to_contain_text("has closed after an hour")
    await gateway.requests.expect("party_leave")

    party = party_of()
    gateway.send("party", **party | {"playing": True})
    await expect(tab["#party-note"]).to_contain_text("A game is on")
    gateway.send("party", **party | {"seats": [party["seats"][0], None, None]})
    await expect(tab["#party-note"]).to_contain_text("only on this computer")
    await tab.button("How to play").tap()
    await expect(tab["#help"]).to_be_visible()


async def test_an_invitation_waits_for_a_game_to_end_and_never_leaves_a_hidden_queue(tabs, lobby):
    game = await lobby.new_game()
    player = game.after(game.mover, 2)
    await player.close()
    await game.mover.expect("seat", online=False)
    tab = await tabs.take_seat(player, link="#party=00000000", **PHONE)
    for _ in range(2):
        [bidder] = [one for one in game.seats if one.table.seat == tab.table.to_move]
        turn = tab.table.turn
        await bidder.do("bid", table=game.id, turn=turn, amount=0)
        await tab.received.until(lambda turn=turn: tab.table.turn != turn)
    await tab['#bids [data-amount="0"]'].tap()
    await tab.button("Exit").tap()
    await expect(tab["#lobby-notice"]).to_contain_text("No table has that code")

    await tab.room(lobby.room).tap()
    await lobby.expect_counts(waiting=1, playing=0)
    await tab.page.evaluate("location.hash = 'party=11111111'")
    await lobby.expect_counts(waiting=0, playing=0)


def shown(score):
    return f"{score:+,}" if score else "0"


async def test_a_game_has_a_replay_once_it_is_over_and_not_before(tabs, lobby):
    tabs.allow_refusals()
    game = await lobby.new_game()
    stranger = await tabs.open(link=f"#game={game.id}", **PHONE)
    await expect(stranger["#replay-note"]).to_contain_text("no replay")
    await stranger["#replay-close"].tap()
    await expect(stranger["#naming"]).to_be_visible()
    landlord = await game.bid_top()
    await game.run_out(landlord)
    record = await lobby.record(game.id)
    dealt = Game.start(record["deck"], record["cut"], record["bids"]).hands

    await landlord.close()
    tab = await tabs.open(landlord.account, **PHONE)
    await tab["#help-open"].tap()
    await expect(tab["#help-ids"]).to_have_text(f"Player {landlord.account.id} · Table {game.id}")
    await tab["#help-close"].tap()
    await tab.button("Watch the replay").tap()
    await tab.press("#replay-close")
    await tab.press("#exit")
    await tab.button("My games").tap()
    await expect(tab["#games-list a"]).to_contain_text(["You win!"])
    await tab["#games-list a"].tap()
    for seat, hand in enumerate(dealt):
        await tab.expect_cards(f'#replay [data-seat="{seat}"] .held', hand)

    await tab.button("One move on").tap()
    await expect(tab["#replay-advice .card"].first).to_be_visible()
    await tab.page.keyboard.press("ArrowRight")
    played = f'#replay [data-seat="{landlord.table.seat}"] .last'
    await tab.expect_cards(played, record["history"][1]["cards"])
    async with tab.page.expect_download() as downloading:
        await tab["#replay-download"].tap()
    assert json.loads((await (await downloading.value).path()).read_text()) == record

    await stranger.page.goto(tab.page.url)
    await stranger["#replay-position"].fill(str(len(record["history"]) - 1))
    await stranger.button("Play back").tap()
    await expect(stranger["#replay-note"]).to_have_text("The landlord wins.")
    await tab.page.go_back()
    await expect(tab["#games"]).to_be_visible()


async def test_the_host_shares_a_link_to_watch_and_changes_the_invitation(tabs):
    host = await tabs.new_player(**PHONE)
    await host.press("#friends-open")
    await host.press("#party-form button")
    to_watch, old = [await host.copied_by(f"#party-{name}") for name in ("watch-link", "share")]
    await host.press("#party-new-code")
    await host.press("#question-yes")
    await expect(host["#party-link"]).not_to_have_text(old)
    await host.press("#party-bots")

    stranger = await tabs.open(link=old[old.index("#") :], **PHONE)
    await expect(stranger["#welcome"]).to_contain_text("no longer good")
    await stranger.page.goto(to_watch)
    await expect(stranger["#watch-seats bdi"]).to_have_text(["Player 1", "Bot", "Bot"])
    await host.press("#party-ready")
    assert await host.copied_by("#watchers") == to_watch


async def test_a_result_and_the_sheet_tell_friends_apart_as_they_come_and_go(pages, gateway):
    tab = await pages.open(socket=gateway, viewport={"width": 320, "height": 480})
    await gateway.deal_under_way(practice=True, party=True, seat=2)
    gateway.finish()
    # Bo has left, and Di has taken that seat and is ready.
    people = [scorer(f"Gone {number}", None) for number in range(5)]
    people += [scorer("Ann", 0), scorer("Bo", None), scorer("Di", 1), scorer("Cy", 2, you=True)]
    sheet = [{"table": gateway.table, "scores": [None] * 5 + [40, -20, None, -20]}]
    party = party_of(["Ann", "Di", "Cy"], seat=2, people=people, sheet=sheet)
    for friend in party["seats"][:2]:
        friend["ready"] = True
    gateway.send("party", **party)
    await expect(tab["#result .standing"]).to_have_text(["✓ Rematch", "Has left"])

    await tab.press("#result-scores")
    await expect(tab["#sheet .mine"]).to_have_text("Cy")
    await expect(tab["#sheet .mine"]).to_be_in_viewport(ratio=1)
    await tab.escape()
    await tab.expect_history("lobby", "party", "table")
    await tab.page.evaluate("location.hash = 'party=11111111'")
    assert (await gateway.requests.expect("party_join"))["code"] == "11111111"


async def test_an_idle_host_is_named_and_back_asks_before_the_sheet_is_lost(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.requests.expect("hello")
    party = party_of(seat=1)
    for friend in party["seats"][1:]:
        friend["ready"] = True
    gateway.send("party", **party)
    await expect(tab["#party-note"]).to_contain_text("a ready friend becomes host")
    gateway.send("party", **party | {"host": 1})
    await expect(tab.button("Remove Ann")).to_be_visible()

    gateway.send("party", **party | {"host": 1, "seats": [None, party["seats"][1], None]})
    await expect(tab["#party .empty"]).to_have_count(2)
    await tab.expect_history("lobby", "party")
    await tab.go_back()
    await expect(tab["#question"]).to_contain_text("its score sheet will be lost")
    await tab.press("#question-no")
    await tab.expect_history("lobby", "party")
    assert gateway.requests.all("party_leave") == []

    await tab.page.evaluate("location.hash = 'watch=WXYZ6789'")
    await gateway.watcher.requests.expect("watch")
    told = {name: party[name] for name in ("seats", "bots", "played", "people")}
    gateway.watcher.send("intermission", **told)
    await expect(tab["#watch-seats .score"]).to_have_text(["+40", "-20", "-20"])
