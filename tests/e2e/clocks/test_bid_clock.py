"""Bids that run out of time."""

import pytest

from tests.harness.game import TOP_BID
from tests.harness.stack import STEADY, Stack

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def stack(servers, tmp_path_factory):
    settings = {**STEADY, "bid_seconds": 0.1, "deal_seconds": 0.5}
    with Stack(servers, tmp_path_factory.mktemp("short-bids"), **settings) as started:
        yield started


async def test_three_silent_players_pass_on_the_clock(game):
    for player in game.seats:
        await player.expect("finished", reason="no_bids", deltas=[0, 0, 0])
        assert {(bid["amount"], bid["by"]) for bid in player.all("bid")} <= {(0, "timeout")}
    assert len(game.table.history) == 3


async def bid_in_time(lobby):
    """A game with a landlord. A stalled machine may miss the clock, and then tries another."""
    while True:
        game = await lobby.new_game()
        if game.table.to_move is not None:
            bidder = game.mover
            request = {"type": "bid", **game.seats[0].this_turn(), "amount": TOP_BID}
            answer = await bidder.ask(request)
            if answer["type"] == "bid":
                await game.catch_up(answer["seq"])
                return game


async def test_only_the_newest_turns_clock_can_expire(lobby):
    game = await bid_in_time(lobby)
    await game.move("play", cards=game.mover.table.hand[:1])
    await game.move("pass")
    before = await game.mover.snapshot()

    # By the time that a later table has run out of bids, this one's bid clock is long past.
    later = await lobby.new_game()
    await later.seats[0].expect("finished")
    assert await game.mover.snapshot() == before


async def test_bot_that_answers_after_the_game_has_ended_changes_nothing(lobby):
    player = await lobby.connect()
    with lobby.stack.all("bot")[0].frozen():
        await player.do("practice", room=lobby.room)
        finished = await player.expect("finished", reason="no_bids")
        record = await lobby.record(finished["table"])

    # The bot takes its work in order, so one of its moves in a new game follows the late ones.
    mark = len(player.frames)
    while not player.all("bid", since=mark, by="bot"):
        await player.do("practice", room=lobby.room)
        await player.until(lambda: player.table.finished or player.all("bid", mark, by="bot"))
    assert await lobby.record(finished["table"]) == record
    assert not [frame for frame in player.frames[mark:] if frame.get("table") == finished["table"]]
