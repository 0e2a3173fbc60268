"""What an operator can see of a running system."""

import asyncio

from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from ddz_runtime.process import metrics
from tests.sim.party import Party
from tests.sim.world import simulated

value = REGISTRY.get_sample_value


@simulated()
async def test_the_metrics_follow_play_and_an_outage(world):
    counted = ("ddz_moves_total", "ddz_move_seconds_count", "ddz_batch_size_count")
    before = [value(name) for name in counted]
    party = await Party.playing(world)
    waiting = await world.sign_up()
    await waiting.connect(world.all("gateway")[0])
    await waiting.request("join", room="1-2-3")
    await world.until(lambda: value("ddz_players_waiting", {"room": "1-2-3"}) == 1)
    await asyncio.sleep(6)
    assert (value("ddz_live_tables"), value("ddz_outage")) == (1, 0)

    world.broker.stop()
    await world.until(lambda: value("ddz_outage") == value("ddz_seating_paused") == 1)
    world.broker.start()
    await party.finish()
    await world.until(lambda: value("ddz_live_tables") == value("ddz_outage") == 0)
    assert all(value(name) > then for name, then in zip(counted, before, strict=True))


@simulated(log_level="debug", grace_seconds=1)
async def test_every_service_logs_under_the_tables_id(world):
    with capture_logs() as lines:
        party = await Party.playing(world)
        table = party.id
        for player in party.players:
            player.wire.cut()
        await world.until(lambda: world.record(table), seconds=300)
        await asyncio.sleep(0.1)
    assert {line["event"] for line in lines if line.get("table") == table} == {
        "players seated",
        "game dealt",
        "event stored",
        "socket closed in a game",
        "table due",
        "bot moved",
        "game finished",
    }


@simulated(redis_replicas=1)
async def test_the_timer_goes_on_measuring_replicas_while_they_are_away(world):
    world.database.home.cut_off_replicas()
    await asyncio.sleep(2)
    metrics.REDIS_REPLICAS_NEEDED.set(0)
    await world.until(lambda: value("ddz_redis_replicas_needed") == 1)
