import pytest
from playwright.async_api import expect

from tests.browser.devices import Mouse
from tests.browser.relay import Relay

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGER_THAN_ANY_RETRY_MS = 6000


async def test_a_refresh_in_mid_game_brings_back_the_same_seat_and_hand(tabs, lobby):
    game = await lobby.new_game()
    landlord = await game.bid_top()
    lead = landlord.table.hand[:1]
    await game.move("play", cards=lead)
    player = game.mover
    tab = await tabs.take_seat(player)

    await tab.page.reload()

    await tab.expect_hand(player.table.hand)
    await expect(tab["#seat-mine .name"]).to_have_text(player.account.name)
    await tab.expect_cards("#move-left", lead)
    await tab.expect_cards("#kitty", player.table.kitty)
    await tab.button("Pass").click()
    await landlord.expect("passed", seat=player.table.seat, by="player")


@pytest.mark.parametrize("lost", ["requests", "answers"])
async def test_an_unanswered_move_is_sent_again_under_its_id_and_made_once(tabs, lobby, lost):
    game = await lobby.new_game()
    landlord = await game.bid_top()
    follower, (card, *rest) = game.after(landlord), landlord.table.hand
    relay = Relay()
    tab = await tabs.take_seat(landlord, socket=relay)

    setattr(relay, f"loses_{lost}", True)
    await Mouse(tab).select([card])
    await tab["#play"].click()
    first = await relay.requests.expect("play")
    if lost == "answers":
        await follower.expect("played")
    await relay.go_down()
    await expect(tab["#link"]).to_contain_text("Reconnecting")
    relay.come_back()

    assert await relay.requests.expect("play", 2) == first
    await tab.expect_hand(rest)
    await expect(tab["#action"]).to_have_attribute("aria-busy", "false")
    await expect(tab["#link"]).to_be_empty()
    await expect(tab["#notice.problem"]).to_have_count(0)
    history = (await follower.snapshot())["history"]
    assert [move["cards"] for move in history if move["type"] == "played"] == [[card]]


async def test_a_game_that_ended_while_the_network_was_down_shows_its_result(tabs, lobby):
    game = await lobby.new_game()
    landlord = await game.bid_top()
    player, relay = game.after(landlord), Relay()
    tab = await tabs.take_seat(player, socket=relay)

    await relay.go_down()
    game.replace(await lobby.connect(player.account))
    finished = await game.run_out(landlord)
    relay.come_back()

    await expect(tab["#result-title"]).to_have_text("You lose")
    await expect(tab["#result .mine .score"]).to_have_text(
        f"{finished['scores'][player.table.seat]:,}"
    )
    await tab.expect_cards("#result .mine", player.table.hand)

    await tab.button("Exit").click()
    await tab.expect_history("lobby")
    await tab.page.reload()
    await expect(tab["#lobby"]).to_be_visible()


async def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(tabs, lobby):
    player = (await lobby.new_game()).mover
    first = await tabs.take_seat(player, stop_time=True)
    second = await tabs.open_beside(first)
    await second.expect_hand(player.table.hand)
    await expect(first["#stopped"]).to_contain_text("Playing somewhere else")

    await first.page.clock.run_for(LONGER_THAN_ANY_RETRY_MS)
    await second.button("Pass").click()
    await second.received.expect("bid")
    assert (first.sockets_opened, second.sockets_opened) == (1, 1)

    await first.button("Play here").click()
    await expect(second["#stopped"]).to_be_visible()
    await expect(first["#stopped"]).to_be_hidden()
    await expect(first["#move-mine"]).to_have_text("Pass")

    # Another device shares no storage with this one, so only the close code can tell of it.
    elsewhere = await lobby.connect(player.account)
    await expect(first["#stopped"]).to_be_visible()
    await first.page.clock.run_for(LONGER_THAN_ANY_RETRY_MS)
    await elsewhere.do("sync")
    assert (first.sockets_opened, second.sockets_opened) == (2, 1)
