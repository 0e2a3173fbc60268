"""Each stage is held up in turn, in virtual time, and the log names it."""

import asyncio

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from tests.sim.broker import first_gets
from tests.sim.party import Party
from tests.sim.world import simulated

STAGES = ("batch", "broker", "worker", "redis", "return")


@pytest.mark.parametrize(("held", "marker"), [("broker", b'"play"'), ("return", b'"answer"')])
@simulated()
async def test_a_move_that_the_broker_holds_on_its_way_there_or_back(world, held, marker):
    party = await Party.playing(world)
    world.kill_all("timer")  # Without heartbeats, the gateway sends no copy that would overtake.
    await asyncio.sleep(1)
    world.broker.fate = first_gets([1.4], marker)
    with capture_logs() as lines:
        await party.move()
    [line] = [line for line in lines if line["event"] == "slow move"]
    assert (line["held_by"], line["table"], line["request"]) == (held, party.id, "play")
    assert line["stages_ms"][held] == pytest.approx(1400, abs=20)
    assert sum(line["stages_ms"].values()) == pytest.approx(line["ms"], abs=3)


@simulated()
async def test_a_redis_that_refuses_calls_is_named(world):
    party = await Party.playing(world)
    world.database.up = False
    asyncio.get_running_loop().call_later(1.4, setattr, world.database, "up", True)
    await asyncio.sleep(0.1)
    with capture_logs() as lines:
        await party.move()
    assert [line["held_by"] for line in lines if line["event"] == "slow move"] == ["redis"]


@simulated()
async def test_ordinary_moves_fill_every_histogram_and_log_nothing(world):
    def counts():
        name = "ddz_move_stage_seconds_count"
        return [REGISTRY.get_sample_value(name, {"stage": stage}) for stage in STAGES]

    before, party = counts(), await Party.playing(world)
    with capture_logs() as lines:
        for _ in range(32):
            await party.mover.request("autoplay", table=party.id, on=False)
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [1] * 5
    assert lines == []
