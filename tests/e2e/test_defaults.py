"""The clocks and the grace that an operator gets by setting nothing."""

import time

import pytest

from ddz_runtime.config.settings import Settings
from tests.harness.game import LOW_BID, TOP_BID
from tests.harness.stack import STEADY
from tests.harness.stage import Stage


@pytest.fixture
async def stack(servers):
    async with Stage(servers.redis_url, **Settings().model_dump(include=set(STEADY))) as started:
        yield started


def assert_clock(frame, seconds, not_before):
    """The clock began at `seconds`, some time after `not_before`. This holds at any speed."""
    at_most_used_ms = (time.monotonic() - not_before) * 1000 + 1
    assert seconds * 1000 - at_most_used_ms <= frame["next"]["ms_left"] <= seconds * 1000


async def test_players_get_15_seconds_a_bid_plus_the_deal_and_30_seconds_a_play(lobby):
    players = await lobby.connect_three()
    start = time.monotonic()
    game = await lobby.new_game(players)
    assert_clock(await players[0].expect("table"), 15 + 3, start)
    assert_clock(await game.move("bid", amount=LOW_BID), 15, start)
    await game.move("bid", amount=TOP_BID)
    assert_clock(await players[0].expect("landlord"), 30, start)
    assert_clock(await game.move("play", cards=game.mover.table.hand[:1]), 30, start)


async def test_player_who_returns_within_the_grace_is_not_played_for(lobby, game):
    dropper = await game.bid_top()
    witness, seat = game.after(dropper), dropper.table.seat
    await dropper.kill()
    await witness.expect("seat", seat=seat, online=False, autoplay=False)
    game.replace(await lobby.connect(dropper.account))

    await witness.expect("seat", seat=seat, online=True, autoplay=False)
    assert (await game.move("play", cards=dropper.table.hand[:1]))["by"] == "player"
