"""Plays that run out of time, and players who keep letting them."""

import pytest

from ddz_engine import ranks_of
from tests.harness.game import TOP_BID
from tests.harness.stack import STEADY, Stack

pytestmark = pytest.mark.long

IDLE_TURNS = 2


@pytest.fixture(scope="module")
def stack(servers, tmp_path_factory):
    settings = {**STEADY, "play_seconds": 0.15, "idle_turns": IDLE_TURNS}
    with Stack(servers, tmp_path_factory.mktemp("short-plays"), **settings) as started:
        yield started


@pytest.fixture
async def landlord(game):
    """Nobody moves after this bid, so the test only reads what the clocks then did."""
    bidder = game.mover
    await bidder.do("bid", **bidder.this_turn(), amount=TOP_BID)
    return bidder


def moves_seen_by(player):
    return [frame for frame in player.frames if frame["type"] in ("played", "passed")]


async def test_silent_leader_plays_the_lowest_single_and_silent_followers_pass(landlord):
    await landlord.until(lambda: len(moves_seen_by(landlord)) >= 3)
    lead, *answers = moves_seen_by(landlord)[:3]

    hand = landlord.all("table")[0]["hand"] + landlord.all("landlord")[0]["kitty"]
    assert (lead["type"], lead["kind"], lead["by"]) == ("played", "single", "timeout")
    assert ranks_of(lead["cards"]) == ranks_of(hand)[0]
    assert [(answer["type"], answer["by"]) for answer in answers] == [("passed", "timeout")] * 2


async def test_autoplay_takes_over_from_a_player_who_lets_turns_in_a_row_run_out(landlord):
    await landlord.expect("finished", reason="played")
    for seat in range(3):
        change = await landlord.expect("seat", seat=seat, online=True, autoplay=True)
        own = [move for move in moves_seen_by(landlord) if move["seat"] == seat]
        assert [move["by"] for move in own[:IDLE_TURNS]] == ["timeout"] * IDLE_TURNS
        # The `seat` event sits next to the timeout that caused it, on either side.
        assert abs(change["seq"] - own[IDLE_TURNS - 1]["seq"]) == 1
