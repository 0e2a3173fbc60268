"""Our own outages cost a player no turn, no grace and no place in a queue."""

import asyncio
from unittest import mock

import pytest
from redis.exceptions import ConnectionError

from ddz_runtime.config.rooms import Room
from tests.sim import clock
from tests.sim.party import Party, connected
from tests.sim.world import simulated


async def without(world, part, seconds):
    if part == "broker":
        world.broker.stop(keep_data=False)
    elif part == "redis":
        world.database.up = False
    else:
        world.kill_all(part)
    await asyncio.sleep(seconds)
    world.broker.start()
    world.database.up = True
    if part not in ("broker", "redis"):
        world.start(part)


@pytest.mark.parametrize("part", ["broker", "redis", "table", "timer"])
@pytest.mark.parametrize("seconds", [7.5, 12], ids=["until just before", "past the deadline"])
@simulated(play_seconds=8, idle_turns=1)
async def test_a_turn_is_given_back_after_an_outage(world, part, seconds):
    party = await Party.playing(world)
    mover = party.mover
    await without(world, part, seconds)
    await world.until(lambda: mover.seen("clock"), seconds=3)
    assert mover.seen("clock")[0]["next"]["ms_left"] == 8000
    await asyncio.sleep(6)
    assert party.mover is mover
    assert not mover.seen("seat")
    await world.until(lambda: mover.seen("played", by="timeout"), seconds=3)


@simulated(play_seconds=8)
async def test_a_turn_is_given_back_after_an_outage_that_a_step_of_redis_clock_hides(world):
    mover = (await Party.playing(world)).mover
    await asyncio.sleep(2)
    clock.step_wall_clock(-60)
    await without(world, "timer", 4)
    await world.until(lambda: mover.seen("clock") or mover.seen("played"), seconds=10)
    assert not mover.seen("played")
    assert mover.seen("clock")[0]["next"]["ms_left"] == 8000


@simulated(grace_seconds=5)
async def test_a_grace_starts_again_after_an_outage(world):
    party = await Party.playing(world)
    gone, watcher = party.others
    gone.wire.cut()
    await world.until(lambda: watcher.seen("seat", online=False))
    await without(world, "broker", 8)
    back_at = clock.now()
    await world.until(lambda: watcher.seen("seat", autoplay=True))
    assert 5 <= clock.now() - back_at < 6


@simulated(bid_seconds=15, deal_seconds=3, play_seconds=30)
async def test_clocks_run_out_on_time_when_all_is_well(world):
    party = await Party.seated(world)
    watcher, started = party.players[0], clock.now()
    await world.until(lambda: watcher.seen("bid", by="timeout"))
    assert clock.now() - started == pytest.approx(18, abs=0.1)
    await party.agree()
    await party.move()
    started = clock.now()
    await world.until(lambda: watcher.seen("played", by="timeout"))
    assert clock.now() - started == pytest.approx(30, abs=0.1)


@simulated()
async def test_a_move_is_held_while_redis_is_away(world):
    party = await Party.playing(world)
    outage = asyncio.create_task(without(world, "redis", 4))
    assert (await party.move())["type"] == "played"
    assert outage.done()
    assert not world.dead_letters()


@simulated(answer_seconds=2)
async def test_a_move_answered_unavailable_can_be_sent_again(world):
    party = await Party.playing(world)
    mover, turn = party.mover, party.mover.table.turn
    world.kill_all("table")
    request = mover.send(mover.next_move())
    assert (await mover.answer_to(request))["code"] == "unavailable"
    world.start("table")
    await world.until(lambda: mover.table.turn != turn)
    assert (await mover.answer_to(mover.send(request)))["type"] == "ok"
    assert mover.table.turn == turn + 1


@simulated()
async def test_nobody_is_seated_while_the_table_workers_are_away(world):
    players = await connected(world, 3)
    world.kill_all("table")
    await asyncio.sleep(2.5)
    for player in players:
        await player.request("join", room="10-20")
    await asyncio.sleep(1)
    assert len(world.probe.waiting("10-20")) == 3
    world.start("table")
    await world.until(lambda: all(player.table for player in players), seconds=2)


@simulated()
async def test_a_dead_gateways_players_leave_the_queue_and_are_played_for(world):
    party = await Party.playing(world)
    [waiting] = await connected(world, 1)
    await waiting.request("join", room="1-2-3")
    world.all("gateway")[0].kill()
    survivor = party.players[1]
    await world.until(lambda: len(survivor.seen("seat", autoplay=True)) == 2, seconds=35)
    assert world.probe.waiting("1-2-3") == []


@simulated()
async def test_a_gateway_that_stalled_past_its_lease_has_its_players_connect_again(world):
    party = await Party.playing(world)
    gateway, survivor = world.all("gateway")[0], party.players[1]
    # As in a stopped process, it does not feel the time pass.
    with mock.patch("ddz_gateway.sockets.lease._TICKS_TO_LOSE_A_LINK", 10**6):
        gateway.thawed.clear()
        await world.until(lambda: len(survivor.seen("seat", online=False)) == 2)
        gateway.thawed.set()
        await world.until(lambda: not gateway.wires, seconds=5)
    for player in party.players[::2]:
        assert player.close_codes == [1012]
        await player.connect(gateway)
    await asyncio.sleep(0.5)
    await party.finish()


@simulated()
async def test_hello_is_turned_away_for_now_while_redis_is_away(world):
    player = await world.sign_up()
    await connected(world, 0)
    world.database.up = False
    player.dial(world.all("gateway")[0])
    await world.until(lambda: player.close_codes)
    assert player.close_codes == [1013]


@simulated(play_seconds=0.2, bot_delay_seconds=0)
async def test_without_any_bot_a_table_finishes_on_timeouts(world):
    party = await Party.playing(world)
    world.kill_all("bot")
    for player in party.players:
        await player.request("leave", table=party.id)
    await world.until(lambda: party.finished)
    party.assert_paid_once()


@simulated()
async def test_a_queued_player_is_not_seated_at_bids_that_have_outgrown_their_balance(world):
    *waiting, last = await connected(world, 3)
    for player in waiting:
        await player.request("join", room="10-20")
    world.kill_all("matchmaking")
    world.rooms = {"10-20": Room(id="10-20", bids=(1000,))}
    world.probe.player(last.id)["balance"] = 32_000
    world.start("matchmaking")
    await last.request("join", room="10-20")
    await asyncio.sleep(1)
    assert world.probe.waiting("10-20") == [last.id]


@simulated()
async def test_a_reconciling_that_redis_failed_is_tried_again_at_once(world):
    [player] = await connected(world, 1)
    await player.request("join", room="10-20")
    tried_at = []

    def fail_the_first(_process, step):
        if step == "before home.sockets.read_standing":
            tried_at.append(clock.now())
            if len(tried_at) == 1:
                raise ConnectionError("Redis is away")

    world.on_step = fail_the_first
    await world.until(lambda: len(tried_at) == 2)
    assert tried_at[1] - tried_at[0] < 0.5
