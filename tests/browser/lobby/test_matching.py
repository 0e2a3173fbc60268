import asyncio

import pytest
from playwright.async_api import expect

from tests.harness.stack import ROB_ROOM

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_x_returns_to_the_lobby_when_matching_began_there(tabs, lobby):
    tab = await tabs.new_player()
    await tab.room(lobby.room).click()
    await lobby.expect_counts(waiting=1, playing=0)

    screen, x = [await tab[part].bounding_box() for part in ("#matching", "#cancel")]
    assert x["x"] > screen["x"] + screen["width"] * 0.75
    assert x["y"] < screen["y"] + screen["height"] * 0.25
    await tab["#cancel"].click()

    await expect(tab["#matching"]).to_be_hidden()
    await expect(tab["#lobby"]).to_be_visible()
    await lobby.expect_counts(waiting=0, playing=0)


async def test_x_returns_to_the_table_which_was_disabled_meanwhile(tabs, lobby):
    game = await lobby.new_game()
    await game.pass_three_times()
    await game.seats[0].close()
    tab = await tabs.open(game.seats[0].account)
    await expect(tab["#result-title"]).to_have_text("Nobody bid")
    await tab.button("Start").click()
    await lobby.expect_counts(waiting=1, playing=0)

    await expect(tab["#matching"]).to_be_visible()
    await expect(tab["#table"]).to_be_visible()
    usable = await tab["#app button:visible"].evaluate_all(
        "buttons => buttons.filter(b => { b.focus(); return b === document.activeElement; }).length"
    )
    assert usable == 0
    await tab["#cancel"].click()

    await lobby.expect_counts(waiting=0, playing=0)
    await expect(tab["#matching"]).to_be_hidden()
    await expect(tab["#result"]).to_be_visible()
    await tab.button("Exit").click()
    await expect(tab["#lobby"]).to_be_visible()


async def test_someone_waiting_alone_is_offered_bots_but_not_given_them(tabs, lobby):
    tab = await tabs.new_player(stop_time=True)
    await tab.room(lobby.room).click()
    await tab.received.expect("queued")
    await expect(tab["#accept-bots"]).to_be_hidden()

    await tab.page.clock.run_for(6000)
    await expect(tab["#accept-bots"]).to_be_visible()
    assert tab.sent.all("practice") == []
    await tab["#accept-bots"].click()

    await expect(tab["#matching"]).to_be_hidden()
    await expect(tab["#seat-left"]).to_contain_text("Bot")
    await expect(tab["#seat-right"]).to_contain_text("Bot")
    assert (await tab.received.expect("table"))["practice"]


async def test_the_lobby_counts_players_and_says_why_a_room_is_locked(tabs, lobby):
    await lobby.new_game()
    await (await lobby.connect()).do("join", room=lobby.room)
    tab = await tabs.new_player()
    await expect(tab["#balance"]).to_have_text("10,000")
    await expect(tab.room(lobby.room)).to_contain_text("3 playing · 1 waiting")

    locked = tab.room("high-rollers")
    await expect(locked).to_be_disabled()
    await expect(locked).to_contain_text("Needs 64,000 chips")
    await locked.click(force=True)
    await tab.room(lobby.room).click()
    assert (await tab.sent.expect("join"))["room"] == lobby.room


@pytest.mark.long
async def test_a_waiting_player_joins_again_after_the_gateway_restarts(tabs, lobby, stack):
    tab = await tabs.new_player()
    await tab.room(lobby.room).click()
    await lobby.expect_counts(waiting=1, playing=0)
    tabs.allow_failed_connections()

    [gateway] = stack.all("gateway")
    await asyncio.to_thread(gateway.stop)
    try:
        await expect(tab["#matching-status"]).to_contain_text("Reconnecting")
    finally:
        await asyncio.to_thread(gateway.start)

    await tab.received.expect("welcome", 2)
    await expect(tab["#matching"]).to_be_visible()
    for _ in range(2):
        await (await lobby.connect()).do("join", room=lobby.room)
    await expect(tab["#hand .card"]).to_have_count(17)
    await expect(tab["#matching"]).to_be_hidden()


async def test_practice_has_a_level_says_what_it_is_and_never_leads_to_chips(tabs):
    tab = await tabs.new_player()
    await tab["#level"].select_option("easy")
    await tab.press("#practice")
    assert (await tab.received.expect("table"))["level"] == "easy"
    await expect(tab["#game-kind"]).to_contain_text("Practice")
    await tab.start_autoplay()
    await tab.press("#start")
    assert (await tab.received.expect("table", 2))["practice"]

    await tab.press("#leave")
    await tab.button("Quit").click()
    await expect(tab["#quick-start"]).to_be_visible()
    assert (await tab.received.expect("finished", 2))["reason"] == "aborted"
    assert tab.sent.all("join") == []


async def test_quick_start_goes_where_two_wait_and_not_where_people_practise(tabs, lobby):
    practising = await lobby.connect()
    await practising.do("practice", room=lobby.room)
    tab = await tabs.new_player()
    await expect(tab.room(lobby.room)).to_contain_text("0 playing")

    for _ in range(2):
        await (await lobby.connect()).do("join", room=ROB_ROOM)
    await expect(tab["#quick-start"]).to_contain_text(ROB_ROOM)
    await tab.press("#quick-start")
    assert (await tab.received.expect("table"))["room"] == ROB_ROOM
