"""The mode "wild" and an open hand, through all the services."""

import json

import pytest
from typer.testing import CliRunner

from ddz_cli.main import build_app
from ddz_client import views_and_moves
from ddz_engine import WILD_RANKS, ranks_of, wild_plays
from ddz_store.audit import audit
from tests.gateway.test_replays import replay
from tests.harness.friends import start
from tests.harness.game import Game

ROOM = "wild-10"


async def game_with_a_wild_card(lobby):
    """Its landlord holds one, and is to double."""
    lobby.room = ROOM
    while True:
        game = await lobby.new_game([await lobby.connect() for _ in range(3)])
        landlord = game.mover
        assert game.table.wild is None
        for amount in (10, 0, 0):
            await game.move("bid", amount=amount)
        if game.table.wild in ranks_of(landlord.table.hand):
            return game, landlord


def exit_of_verify(tmp_path, record):
    file = tmp_path / "proved.json"
    file.write_text(json.dumps(record))
    return CliRunner().invoke(build_app(), ["verify", str(file)]).exit_code


async def test_a_game_with_an_open_hand_is_paid_recorded_proved_and_reviewed(lobby, tmp_path):
    game, landlord = await game_with_a_wild_card(lobby)
    wild, peasant = game.table.wild, game.mover
    refused = await peasant.refusal("double", **peasant.this_turn(), on=False, open=True)
    assert refused == "cannot_open"
    for _ in range(2):
        await game.move("double", on=False)
    assert peasant.table.shown is None
    await game.move("double", on=False, open=True)

    plays = wild_plays(ranks_of(landlord.table.hand), wild)
    pair = next(play for play in plays if play.kind == "pair" and play.held != play.ranks)
    move = pair.move(landlord.table.seat, landlord.table.hand)
    for wrong in ({}, {"as": "BB"}, {"as": pair.ranks[0]}, {"as": ""}, {"as": "\n\n"}):
        refused = await landlord.refusal("play", **landlord.this_turn(), cards=move.cards, **wrong)
        assert refused == "not_a_combination"
    played = await game.move("play", cards=move.cards, **{"as": move.stands_for})
    assert (played["kind"], played["as"]) == ("pair", pair.ranks)

    watcher = await lobby.connect()
    watched = await watcher.do("watch", table=game.id)
    assert (watched["wild"], tuple(watched["shown"])) == (wild, landlord.table.hand)
    followed = peasant.table.view()
    assert (followed.shown, followed.last_play) == (landlord.table.hand, pair.ranks)
    game.replace(peasant := await lobby.connect(peasant.account))
    assert peasant.table.view() == followed

    finished = await game.run_out(landlord)
    assert finished["deltas"][peasant.table.seat] == -2 * 10 * finished["multiplier"]
    assert (await audit(lobby.stack.store)).problems == []

    record = await lobby.record(game.id)
    assert views_and_moves(record)[7][0] == followed
    told = replay(tmp_path, record)
    assert told.exit_code == 0, told.output
    for words in ("calls at 10", f"Wild: {wild}", "shows the hand", f"={pair.ranks[0]}"):
        assert words in told.output
    other = WILD_RANKS.replace(wild, "")[0]
    for wrong in ({"wild": other}, {"wild": None}, {"open_hand": False}, {"mode": "rob"}):
        assert "is wrong" in replay(tmp_path, record | wrong).output
    assert [exit_of_verify(tmp_path, record | {"wild": rank}) for rank in (wild, other, None)] == [
        0,
        1,
        1,
    ]

    review = await lobby.get(f"/api/games/{game.id}/review")
    assert review["accuracy"] == [None] * 3
    assert len(review["moves"]) == len(record["history"])
    assert {(move["win_chance"], move["loss"]) for move in review["moves"]} == {(None, None)}


@pytest.mark.parametrize(
    ("asked", "terms"),
    [
        ({"room": ROOM}, ("wild", (10,), True)),
        ({"room": "50-100", "mode": "wild"}, ("wild", (50,), False)),
        ({"room": ROOM, "mode": "rob"}, ("rob", (10,), True)),
    ],
)
async def test_bots_play_a_practice_game_to_its_end(lobby, asked, terms):
    player = await lobby.connect()
    await player.do("practice", **asked)
    assert (player.table.mode, player.table.bids, player.table.open_hand) == terms
    assert (await player.play_to_the_end())["reason"] == "played"
    assert not player.all("played", by="timeout")


async def test_a_friends_table_has_its_rooms_wild_cards_and_open_hand(lobby):
    host, *guests = friends = [await lobby.connect() for _ in range(3)]
    await host.do("party_open", room=ROOM)
    party = await host.expect("party", mode="wild")
    for guest in guests:
        await guest.do("party_join", code=party["code"])
    await start(friends)
    game = Game(friends)
    for amount in (10, 0, 0):
        await game.move("bid", amount=amount)
    assert host.table.open_hand
    assert host.table.wild in WILD_RANKS
