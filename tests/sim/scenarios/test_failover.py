"""Redis goes back to what its replicas had, its clock steps, or its data is damaged."""

import asyncio
from unittest import mock

import pytest
from prometheus_client import REGISTRY
from redis import ResponseError

from ddz_gateway.accounts.accounts import Accounts
from ddz_protocol.internal.errors import Unavailable
from ddz_store import health
from ddz_store.audit import audit
from ddz_table_state.state import read_state
from tests.sim import clock
from tests.sim.broker import promptly
from tests.sim.party import Party, connected
from tests.sim.seeded.removals import REMOVALS
from tests.sim.world import World, simulated

# By a scenario itself, or by the checker of frames.
_CAUGHT = "a lost move|turn goes up by one"


async def a_move_is_made_as_the_replicas_are_cut_off(world):
    party = await Party.playing(world)
    mover, seq = party.mover, party.mover.table.seq
    world.database.shard(0).cut_off_replicas()
    request = mover.send(mover.next_move())
    await asyncio.sleep(5)  # The worker tries again, and the gateways reconcile.
    assert [player.table.seq for player in party.players] == [seq] * 3, "a lost move was seen"
    world.database.shard(0).fail_over()
    assert (await mover.answer_to(request))["type"] == "played"
    await party.agree()
    await party.finish()


async def a_worker_wakes_with_a_table_that_was_rolled_back(world):
    party = await Party.playing(world)
    mover, (first, second) = party.mover, party.others
    table = world.probe.table(party.id)
    world.broker.fate = lambda queue, body: [] if b'"beat"' in body else promptly(queue, body)

    # A move that only the old primary has. Its worker dies, and its command is lost.
    world.database.shard(0).cut_off_replicas()
    mover.send(mover.next_move())
    await world.until(lambda: int(table["seq"]) > mover.table.seq)
    world.kill_all("table")
    await asyncio.sleep(0.01)
    world.broker.queues["table"].clear()

    # Another worker reads the table with that move in it, and stalls.
    stalled = world.start("table")
    world.on_step = lambda process, step: (
        2 * (process is stalled and step == "before shard.tables.commit")
    )
    first.send({"type": "autoplay", "table": party.id, "on": True})
    await asyncio.sleep(0.1)

    # On the new primary the table changes once too, in another way.
    world.database.shard(0).fail_over()
    world.start("table")
    await second.request("autoplay", table=party.id, on=True)
    world.broker.fate = lambda queue, body: [] if queue == "table" else promptly(queue, body)
    await asyncio.sleep(2.5)
    assert read_state(table["state"]).seats[second.table.seat].autoplay, "a lost move came back"


def run(scenario, without=None):
    async def main():
        async with world:
            await scenario(world)

    world = World(redis_replicas=1)
    if without is None:
        return clock.run(main())
    with REMOVALS[without](world.database), pytest.raises(AssertionError, match=_CAUGHT):
        return clock.run(main())


@pytest.mark.parametrize("without", [None, "wait", "fence"])
def test_nobody_hears_of_a_move_before_a_replica_has_it(without):
    run(a_move_is_made_as_the_replicas_are_cut_off, without)


@pytest.mark.parametrize("without", [None, "random-version"])
def test_a_stalled_worker_cannot_commit_over_a_rollback(without):
    run(a_worker_wakes_with_a_table_that_was_rolled_back, without)


@simulated(redis_replicas=1)
async def test_nothing_is_read_over_http_before_a_replica_has_it(world):
    player, accounts = await world.sign_up(), Accounts(world.outside())
    world.database.home.cut_off_replicas()
    for call in (accounts.profile(player.token), accounts.sign_up("Lin", "")):
        with pytest.raises(Unavailable):
            await call


@simulated(redis_replicas=1, play_seconds=4)
async def test_no_clock_runs_out_while_a_replica_is_missing(world):
    party = await Party.playing(world)
    world.database.shard(0).cut_off_replicas()
    await asyncio.sleep(10)
    world.database.shard(0).reconnect_replicas()
    await world.until(lambda: party.mover.seen("clock"))
    assert not party.mover.seen("played")


@pytest.mark.parametrize("its_worker_dies", [False, True])
@simulated(redis_replicas=0)
async def test_sockets_start_afresh_when_redis_has_less_than_they_saw(world, its_worker_dies):
    party = await Party.playing(world)
    counted = REGISTRY.get_sample_value("ddz_redis_rollbacks_total")
    world.database.shard(0).cut_off_replicas()
    await party.move()
    world.database.shard(0).fail_over()
    if its_worker_dies:
        world.kill_all("table")
        world.start("table")
    await world.until(lambda: all(player.close_codes for player in party.players), seconds=3)
    assert [player.close_codes for player in party.players] == [[1012]] * 3
    assert REGISTRY.get_sample_value("ddz_redis_rollbacks_total") > counted


@pytest.mark.parametrize("step_seconds", [-3600, -1, 3600])
@simulated(play_seconds=5)
async def test_clocks_go_on_when_redis_clock_steps(world, step_seconds):
    party = await Party.playing(world)
    watcher, started = party.others[0], clock.now()
    clock.step_wall_clock(step_seconds)
    await world.until(lambda: watcher.seen("played", by="timeout"), seconds=7)
    assert clock.now() - started > 4.9

    [newcomer] = await connected(world, 1)
    await newcomer.request("practice", room="10-20")
    await newcomer.request("leave", table=newcomer.table.id)
    await world.until(lambda: newcomer.table.finished, seconds=200)
    finished_at = world.record(newcomer.table.id)["finished_at"] / 1000
    assert finished_at == pytest.approx(asyncio.get_running_loop().wall_time(), abs=1)


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("kind", ["movements", "history"])
@simulated()
async def test_all_are_paid_though_one_players_list_is_damaged(world, kind, seat):
    party = await Party.playing(world)
    damaged = party.players[seat].id
    world.probe.stored(kind, damaged).replace_with_text()
    await party.finish()
    assert world.record(party.id)["reason"] == "played"
    [problem] = (await audit(world.outside().store)).problems
    assert problem.endswith(f"{damaged} cannot be read")


@pytest.mark.parametrize("name", ["recent-balances", "games", "unpublished", "playing"])
@simulated()
async def test_all_are_paid_though_a_shared_list_is_damaged(world, name):
    party = await Party.playing(world)
    await party.play_to_last_move()
    world.probe.stored(name).replace_with_text()
    await party.finish()
    assert world.record(party.id)["reason"] == "played"


@simulated()
async def test_nobody_is_paid_where_the_house_account_is_damaged(world):
    party = await Party.playing(world)
    await party.play_to_last_move()
    world.probe.stored("chips")["house"] = "much"
    party.mover.send(party.mover.next_move())
    await world.until(lambda: party.finished)
    assert world.record(party.id)["reason"] == "aborted"
    party.assert_paid_once()


@pytest.mark.parametrize("script", ["load", "commit"])
@simulated()
async def test_an_error_that_is_not_the_datas_fault_ends_no_game(world, script):
    party = await Party.playing(world)
    if script == "load":
        refusal = ResponseError("NOPERM")
        refusing = mock.patch.object(world.database.shard(0), "read", return_value=refusal)
    else:
        check, refused = "redis.call('HGET', key, 'version')", "redis.call('NOPERM')"
        refusing = mock.patch.object(world.database, "rewrite", lambda s: s.replace(check, refused))
    with refusing:
        party.mover.send(party.mover.next_move())
        await world.until(world.dead_letters)
    await asyncio.sleep(3)
    await party.finish()
    assert world.record(party.id)["reason"] == "played"


@simulated(redis_replicas=0)
async def test_a_settlement_that_home_has_lost_is_made_again(world):
    party = await Party.playing(world)
    await party.play_to_last_move()
    world.database.home.cut_off_replicas()
    await party.finish()
    world.database.home.fail_over()
    assert world.record(party.id) is None
    await world.until(lambda: world.record(party.id), seconds=3)
    party.assert_paid_once()


def test_a_fence_that_has_expired_unused_is_no_rollback():
    async def main():
        world = World()
        shard = world.outside().store.shard(0)
        await health.tick(shard)
        await asyncio.sleep(2 * 86_400)
        world.database.shard(0).fences.clear()
        await health.tick(shard)
        assert not shard.servers.lost_writes.is_set()

    clock.run(main())
