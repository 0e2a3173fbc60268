"""Watching a game, and table talk."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import HAND, record_of
from tests.harness.game import Game
from tests.harness.stack import ROB_ROOM

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.long]

LONGER_THAN_ANY_RETRY_MS = 6000
TABLE_ID = "watch-00000000000000000001"


async def test_a_stranger_watches_a_rob_game_from_its_middle_to_its_replay(tabs, lobby):
    players = await lobby.connect_three()
    for player in players:
        await player.do("join", room=ROB_ROOM)
    for player in players:
        await player.expect("table")
    game = Game(players)
    for amount in (10, 20, 0, 0):
        await game.move("bid", amount=amount)
    for on in (True, False, False):
        await game.move("double", on=on)
    landlord = game.mover
    lead = landlord.table.hand[:1]
    await game.move("play", cards=lead)

    tab = await tabs.open(has_touch=True, is_mobile=True)
    await tab.button("Watch a game").tap()
    await tab.press(f'#live-list a[href$="{game.id}"]')
    await expect(tab["#notice"]).to_have_text(f"Watching · {game.mover.account.name} to move")
    await expect(tab["#table .tag.doubled"]).to_have_count(1)
    await game.seats[0].expect("watchers", count=1)

    await tab.page.reload()
    await expect(tab["#watchers"]).to_have_text("1")
    await tab.expect_cards("#table", lead)
    await tab.expect_cards("#kitty", landlord.table.kitty)
    await expect(tab["#action button:visible, #autoplay:visible"]).to_have_count(0)
    await landlord.do("say", table=game.id, phrase="good_luck")
    await expect(tab[f'.seat[data-seat="{landlord.table.seat}"] .bubble']).to_have_text(
        "Good luck!"
    )

    finished = await game.run_out(landlord)
    await expect(tab["#result-title"]).to_have_text("The landlord wins")
    await expect(tab["#result .score"]).to_have_text([f"{n:+,}" for n in finished["scores"]])
    await expect(tab["#result .choices button:visible"]).to_have_text(["Exit"])
    await tab.press("#replay-open")
    await expect(tab["#replay-seats li"]).to_have_count(3)
    for views in (("watch", "replay"), ("watch",)):
        await tab.expect_history("loading", "live_tables", *views)
        await tab.go_back()
    await expect(tab["#live"]).to_be_visible()
    assert tab.sent.all("hello") == []

    # The link outlasts the game.
    await tab.page.evaluate(f"location.hash = 'watch={game.id}'")
    await expect(tab["#result-title"]).to_have_text("The landlord wins")


@pytest.mark.long
async def test_a_friends_table_is_watched_by_its_code_through_a_rematch(tabs, lobby):
    friends = await lobby.connect_three()
    await friends[0].do("party_open", room=lobby.room)
    code = (await friends[0].expect("party"))["code"]
    tab = await tabs.new_player()
    await tab.press("#friends-open")
    await tab["#code"].fill("nothing")
    await tab.press("#watch-code")
    await expect(tab["#watch-note"]).to_contain_text("No table has that code")
    await tab.escape()
    await tab["#code"].fill(f"Come and see: https://example.org/#party={code}")
    await tab.press("#watch-code")
    for friend in friends[1:]:
        await friend.do("party_join", code=code)
    await expect(tab["#watch-seats bdi"]).to_have_text([one.account.name for one in friends])

    for _ in range(2):
        marks = [len(friend.frames) for friend in friends]
        for friend in friends:
            await friend.do("party_ready", on=True)
        for friend, mark in zip(friends, marks, strict=True):
            await friend.expect("table", since=mark)
        await expect(tab["#notice"]).to_contain_text("to move")
        await Game(friends).pass_three_times()
        await expect(tab["#result-note"]).to_contain_text("Waiting for the next game")

    for friend in friends:
        await friend.do("party_leave")
    await expect(tab["#result-note"]).to_have_text("That table has closed.")


async def test_a_player_talks_shares_a_link_and_sees_who_watches(tabs, lobby):
    game = await lobby.new_game()
    player, other = game.seats[:2]
    tab = await tabs.take_seat(player)

    link = await tab.copied_by("#watchers")
    await expect(tab["#notice"]).to_contain_text("Link copied")
    watcher = await lobby.open()
    await watcher.do("watch", table=link.split("#watch=")[1])
    await expect(tab["#watchers"]).to_have_text("1")

    await tab.press("#talk-open")
    await tab.button("Laugh").click()
    await other.expect("said", seat=0, phrase="laugh")
    await expect(tab["#talk"]).to_be_hidden()
    await other.do("say", table=game.id, phrase="thanks")
    await expect(tab["#seat-right .bubble"]).to_have_text("Thank you!")


async def test_bubbles_are_in_the_readers_language_pass_and_can_be_muted(pages, gateway):
    tab = await pages.open(socket=gateway, locale="zh-CN", stop_time=True)
    await gateway.deal_under_way()
    for seat, phrase in ((1, "from_a_newer_server"), (2, "well_played")):
        gateway.send("said", table=gateway.table, seat=seat, phrase=phrase)
    await expect(tab[".bubble"]).to_have_text(["打得漂亮！"])
    await tab.page.clock.fast_forward(5000)
    await expect(tab[".bubble"]).to_have_count(0)

    await tab.press("#talk-open")
    await tab.press('[data-phrase="hello"]')
    gateway.answer(await gateway.requests.expect("say"), "error", code="rate_limited")
    await expect(tab["#talk-note"]).to_contain_text("发言太快")
    await tab["#talk-mute"].check()
    await tab.page.reload()
    await gateway.requests.expect("hello", 2)
    await gateway.deal_under_way()
    gateway.send("said", table=gateway.table, seat=1, phrase="hurry_up")
    gateway.finish()

    await tab.press("#result-talk")
    await tab.press('[data-phrase="good_game"]')
    gateway.answer(await gateway.requests.expect("say", 2), "ok")
    await expect(tab[".bubble"]).to_have_text(["这局真过瘾！"])


async def test_a_link_leaves_a_live_game_alone_and_outlasts_a_poor_line(pages, gateway):
    watcher = gateway.watcher
    playing = await pages.open(socket=gateway, stop_time=True)
    await gateway.deal_under_way()
    await playing.expect_hand(HAND)
    await playing.page.evaluate(f"location.hash = 'watch={TABLE_ID}'")
    await playing.page.wait_for_function("() => !location.hash")

    tab = await pages.open_beside(playing, f"#watch={TABLE_ID}")
    watcher.answer(await watcher.requests.expect("watch"), "error", code="too_many_watchers")
    await expect(tab["#watch-note"]).to_contain_text("no room for more watchers")
    await tab.press("#watch-retry")
    await watcher.requests.expect("watch", 2)
    await watcher.deal_under_way()
    await expect(tab["#hidden-hand .card"]).to_have_count(17)

    await watcher.go_down()
    await expect(tab["#link"]).to_contain_text("Reconnecting")
    gateway.replies[f"games/{TABLE_ID}"] = record_of(winner="peasants")
    watcher.is_down = False
    await tab.page.clock.fast_forward(LONGER_THAN_ANY_RETRY_MS)
    watcher.answer(await watcher.requests.expect("watch", 3), "error", code="unknown_table")
    await expect(tab["#result-title"]).to_have_text("The peasants win")
    await expect(tab["#link"]).to_be_empty()
    assert len(gateway.requests.all("hello")) == 1


async def test_the_players_own_game_takes_the_place_of_the_one_watched(pages, gateway):
    tab = await pages.open(socket=gateway)
    await expect(tab["#lobby"]).to_be_visible()
    await tab.page.evaluate(f"location.hash = 'watch={TABLE_ID}'")
    await gateway.watcher.deal_under_way()
    await expect(tab["#notice"]).to_contain_text("Watching")

    await gateway.deal_under_way()
    await tab.expect_hand(HAND)
    await tab.expect_my_turn()
    await tab.expect_history("lobby", "table")
    assert "#" not in tab.page.url
