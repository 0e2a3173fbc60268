"""Tables on several shards, each of which fails by itself."""

import asyncio
from collections import Counter

import pytest
from prometheus_client import REGISTRY

from ddz_protocol.internal.commands import shard_of
from ddz_store.audit import audit
from ddz_store.home import shards
from tests.sim import clock
from tests.sim.party import Party, connected
from tests.sim.seeded.removals import REMOVALS
from tests.sim.world import World, simulated


async def parties(world, count):
    await asyncio.sleep(2)  # Until every shard has had a heartbeat.
    return [await Party.playing(world) for _ in range(count)]


def shards_of(playing):
    return sorted(shard_of(party.id) for party in playing)


async def set_shard_count(world, count):
    world.settings = world.settings.model_copy(update={"table_shards": count})
    world.kill_all("matchmaking")
    world.start("matchmaking")


@simulated(table_shards=3, play_seconds=600)
async def test_the_count_is_raised_and_lowered_while_games_go_on(world):
    first = await parties(world, 3)
    assert shards_of(first) == [0, 1, 2]
    await set_shard_count(world, 4)
    raised = await parties(world, 1)
    await set_shard_count(world, 1)
    lowered = await parties(world, 2)
    assert (shards_of(raised), shards_of(lowered)) == ([3], [0, 0])
    found = await audit(world.outside().store)
    assert ([shard.live_tables for shard in found.shards], found.problems) == ([3, 1, 1, 1], [])
    for party in first + raised + lowered:
        await party.finish()


@simulated(table_shards=2, play_seconds=600)
async def test_a_shard_that_is_no_longer_wanted_is_let_go_once_its_tables_have_expired(world):
    store = world.outside().store
    _, party = await parties(world, 2)
    await set_shard_count(world, 1)
    for expected in (2, 1):
        await asyncio.sleep(1)
        world.probe.stored("shards").add("last_needed_at", -601_000)
        await asyncio.sleep(1)
        assert await shards.count_in_use(store) == expected
        await party.finish()
    assert REGISTRY.get_sample_value("ddz_shard_tables", {"shard": "1"}) is None


@simulated(table_shards=2, play_seconds=8, answer_seconds=60)
async def test_a_shard_that_is_away_pauses_only_its_own_games_and_gets_no_new_ones(world):
    sound, paused = await parties(world, 2)
    world.database.shard(1).up = False
    waiting = paused.mover.send(paused.mover.next_move())
    await sound.finish()
    newcomers = await parties(world, 2)
    assert shards_of(newcomers) == [0, 0]
    for party in newcomers:
        await party.finish()
    await asyncio.sleep(8)
    outages = [REGISTRY.get_sample_value("ddz_shard_outage", {"shard": n}) for n in "01"]
    assert outages == [0, 1]
    [problem] = (await audit(world.outside().store)).problems
    assert problem.startswith("shard 1 does not answer")

    mover = paused.mover
    world.database.shard(1).up = True
    assert (await mover.answer_to(waiting))["by"] == "player"
    await paused.agree()
    await paused.finish()
    assert not any(player.close_codes for player in paused.players)


@simulated()
async def test_while_home_is_away_moves_go_on_and_finished_waits_for_the_payment(world):
    party = await Party.playing(world)
    world.database.home.up = False
    await party.play_to_last_move()
    await party.move()
    await asyncio.sleep(5)
    assert not any(player.seen("finished") for player in party.players)
    world.database.home.up = True
    await world.until(lambda: party.finished, seconds=3)
    party.assert_paid_once()


OPENING = ["home.lobby.commit", "shard.tables.load", "home.seatings.read_for_dealer"]
OPENING += ["shard.tables.commit", "home.seatings.mark_copied"]


@pytest.mark.parametrize("step", [f"after {name}" for name in OPENING])
@simulated()
async def test_a_table_opens_once_whichever_step_is_a_processes_last(world, step):
    world.start("matchmaking")
    world.kill_once_at(step, world.probe.tables_opened)
    party = await Party.seated(world)
    assert sum(not process.alive for process in world.processes) == 1
    await party.finish()
    assert world.probe.games() == [party.id]


async def a_worker_dies_while_settling(world, step, times):
    party = await Party.playing(world)
    await party.play_to_last_move()
    seen = Counter()
    world.kill_once_at(step, lambda: seen.update([step]) or seen[step] == times)
    party.mover.send(party.mover.next_move())
    await world.until(lambda: party.finished, seconds=5)
    await asyncio.sleep(2)
    assert len(world.all("table")) == 1
    assert [len(player.seen("finished")) for player in party.players] == [1, 1, 1]
    party.assert_paid_once()


@pytest.mark.parametrize(
    ("step", "times"),
    [
        ("after shard.tables.commit", 1),
        ("after home.games.settle", 1),
        ("after shard.tables.load", 2),
        ("after shard.tables.commit", 2),
    ],
)
@simulated()
async def test_a_game_is_paid_once_whichever_step_is_a_workers_last(world, step, times):
    await a_worker_dies_while_settling(world, step, times)


def test_without_its_guard_a_settlement_is_made_twice():
    async def main():
        async with world:
            await a_worker_dies_while_settling(world, "after home.games.settle", 1)

    world = World()
    with REMOVALS["settlement-guard"](world.database), pytest.raises(AssertionError, match="paid"):
        clock.run(main())


@simulated(table_shards=2)
async def test_a_request_for_a_shard_that_does_not_exist_is_refused(world):
    [player] = await connected(world, 1)
    await asyncio.sleep(2)
    for table in ("0s1", "0s7", "s9999", "s" + "9" * 99, "s²"):
        assert (await player.request("pass", table=table, turn=0))["code"] == "not_seated"
    assert {queue for queue, _ in world.broker.published if "table" in queue} == {
        "table",
        "table.1",
    }


@simulated(play_seconds=600)
async def test_a_game_whose_table_is_lost_is_aborted_though_nobody_returns(world):
    party = await Party.playing(world)
    for player in party.players:
        player.wire.cut()
    await asyncio.sleep(1)
    world.database.shard(0).redis.flushall()
    clock.step_wall_clock(300)
    await world.until(lambda: world.record(party.id), seconds=5)
    assert world.record(party.id)["reason"] == "aborted"
    assert (await audit(world.outside().store)).problems == []


@simulated(play_seconds=600)
async def test_idle_and_seated_sockets_leave_home_alone(world):
    await Party.playing(world)
    await connected(world, 5)
    await asyncio.sleep(3)
    steps = Counter()
    world.on_step = lambda process, step: steps.update([step])
    await asyncio.sleep(20)
    assert steps["before home.sockets.read_standing"] == 0
    assert steps["before shard.readings.read"]
