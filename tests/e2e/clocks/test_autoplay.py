"""Dropping, leaving, asking for autoplay, and taking the hand back."""

import pytest

from tests.harness.game import LOW_BID

pytestmark = pytest.mark.long


async def lead_lowest(game):
    return await game.move("play", cards=game.mover.table.hand[:1])


async def test_player_drops_is_played_for_and_returns_through_the_other_gateway(lobby, game):
    landlord = await game.bid_top()
    dropper, last = game.after(landlord), game.after(landlord, 2)
    seat = dropper.table.seat
    await lead_lowest(game)
    await dropper.kill()

    await last.until(lambda: last.table.my_turn)
    changes = [(event["online"], event["autoplay"]) for event in last.all("seat", seat=seat)]
    assert changes == [(False, False), (False, True)]
    [stand_in] = last.all("played", seat=seat) + last.all("passed", seat=seat)
    assert stand_in["by"] == "bot"

    returned = await lobby.connect_elsewhere(dropper)
    await returned.expect("welcome", state="playing", room=lobby.room)
    assert returned.table.seat == seat
    assert set(returned.table.hand) == set(dropper.table.hand) - set(stand_in.get("cards", ()))
    assert returned.table.history == last.table.history
    # Coming back does not by itself take the hand back.
    back = await last.expect("seat", seat=seat, online=True, autoplay=True)

    game.replace(returned)
    await game.catch_up(back["seq"])
    await returned.do("autoplay", table=game.id, on=False)
    await last.expect("seat", seat=seat, online=True, autoplay=False)
    finished = await game.run_out(returned if stand_in["type"] == "played" else landlord)
    assert (await lobby.me(returned))["balance"] == 10_000 + finished["deltas"][seat]


async def test_player_whose_game_ended_while_away_is_paid_and_told_its_id(lobby, game):
    await game.bid_top()
    absent, *others = game.seats
    await absent.close()
    for player in others:
        await player.do("autoplay", table=game.id, on=True)
    finished = await others[0].expect("finished", reason="played")

    returned = await lobby.connect_elsewhere(absent)
    welcome = await returned.expect("welcome", state="idle", last_game=game.id)
    assert welcome["player"]["balance"] == 10_000 + finished["deltas"][0]
    assert await returned.refusal("sync") == "not_seated"
    assert not returned.all("finished")


async def test_player_who_leaves_stays_seated_until_autoplay_ends_the_game(lobby, game):
    landlord = await game.bid_top()
    leaver = game.after(landlord)
    assert (await leaver.do("leave", table=game.id))["type"] == "ok"
    await landlord.expect("seat", seat=leaver.table.seat, autoplay=True)
    assert await leaver.refusal("join", room=lobby.room) == "already_seated"

    for player in (landlord, game.after(leaver)):
        await player.do("leave", table=game.id)
    finished = await leaver.expect("finished", reason="played")
    assert {event["by"] for event in leaver.all("played") + leaver.all("passed")} == {"bot"}
    assert (await lobby.me(leaver))["balance"] == 10_000 + finished["deltas"][leaver.table.seat]
    await leaver.do("join", room=lobby.room)


async def test_autoplay_never_bids_a_persons_chips(game):
    for player in game.seats:
        await player.do("autoplay", table=game.id, on=True)
    await player.expect("finished", reason="no_bids")
    assert [(bid["amount"], bid["by"]) for bid in player.all("bid")] == [(0, "bot")] * 3


async def test_player_turns_autoplay_on_and_off_and_everyone_hears_each_change_once(game):
    player = game.after(game.mover)
    for on in (True, True, False, False):
        assert (await player.do("autoplay", table=game.id, on=on))["type"] == "ok"
    await game.move("bid", amount=LOW_BID)
    await game.move("bid", amount=0)

    for witness in game.seats:
        changes = witness.all("seat", seat=player.table.seat)
        assert [change["autoplay"] for change in changes] == [True, False]
        assert [bid["by"] for bid in witness.all("bid")] == ["player", "player"]


async def test_players_own_move_ends_autoplay(lobby, game):
    landlord = await game.bid_top()
    # With the bot frozen, the player cannot lose the race for the turn.
    with lobby.stack.all("bot")[0].frozen():
        await landlord.do("autoplay", table=game.id, on=True)
        played = await lead_lowest(game)

    assert played["by"] == "player"
    for witness in game.seats:
        await witness.expect("seat", seq=played["seq"] - 1, seat=played["seat"], autoplay=False)
