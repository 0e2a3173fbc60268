"""Messages that are repeated, late, reordered or lost."""

import asyncio
from contextlib import nullcontext

import pytest

from tests.sim import clock
from tests.sim.broker import first_gets, nothing_reaches_gateways, promptly
from tests.sim.party import Party, connected
from tests.sim.seeded.removals import REMOVALS
from tests.sim.world import simulated


def copies_of(world, marker):
    return sum(body.count(marker) for _, body in world.broker.published)


@simulated()
async def test_a_game_in_which_every_message_comes_three_times_is_paid_once(world):
    world.broker.fate = lambda queue, body: [0.001, 0.002, 0.3]
    party = await Party.seated(world)
    await party.finish()
    await asyncio.sleep(1)
    party.assert_paid_once()
    assert [len(player.seen("finished")) for player in party.players] == [1, 1, 1]
    assert not any(player.seen("error") for player in party.players)


@simulated()
async def test_a_join_that_arrives_after_its_cancel_is_dropped(world):
    [player] = await connected(world, 1)
    world.broker.fate = first_gets([0.001, 1], b'"join"')
    await player.request("join", room="10-20")
    await player.request("cancel")
    await asyncio.sleep(2)
    assert world.probe.waiting("10-20") == []


@pytest.mark.parametrize("is_guarded", [True, False])
@simulated()
async def test_a_join_that_a_stalled_worker_commits_after_its_cancel_is_dropped(world, is_guarded):
    [player], [stalling] = await connected(world, 1), world.all("matchmaking")
    with nullcontext() if is_guarded else REMOVALS["lobby-version-check"](world.database):
        world.delay_once("after home.lobby.load", 3, stalling)
        joining = asyncio.create_task(player.request("join", room="10-20"))
        await asyncio.sleep(0.1)
        world.start("matchmaking")
        await joining
        await player.request("cancel")
        await asyncio.sleep(5)
    assert world.probe.waiting("10-20") == ([] if is_guarded else [player.id])


@simulated()
async def test_a_join_that_arrives_after_its_socket_closed_leaves_no_ghost(world):
    [player] = await connected(world, 1)
    world.broker.fate = first_gets([1], b'"join"')
    player.send({"type": "join", "room": "10-20"})
    await asyncio.sleep(0.1)
    player.wire.cut()
    await asyncio.sleep(2)
    assert copies_of(world, b'"join"') == 1
    assert world.probe.waiting("10-20") == []


@simulated()
async def test_a_late_copy_of_an_old_sockets_request_is_dropped(world):
    party = await Party.playing(world)
    player = party.others[0]
    world.broker.fate = first_gets([1], b'"leave"')
    player.send({"type": "leave", "table": party.id})
    await asyncio.sleep(0.1)
    await player.connect(world.all("gateway")[0])
    await asyncio.sleep(2)
    assert not player.table.seats[player.table.seat]["autoplay"]


@simulated()
async def test_a_request_sent_just_before_closing_still_counts(world):
    party = await Party.playing(world)
    leaver, watcher = party.others
    leaver.send({"type": "leave", "table": party.id})
    leaver.wire.cut()
    await world.until(lambda: watcher.seen("seat", autoplay=True), seconds=1)


@simulated()
async def test_a_lost_command_is_sent_again(world):
    party = await Party.playing(world)
    world.broker.fate = first_gets([], b'"play"')
    started = clock.now()
    assert (await party.move())["type"] == "played"
    assert copies_of(world, b'"type":"play"') == 2
    assert clock.now() - started < 1


@simulated()
async def test_a_command_is_not_sent_again_while_the_workers_are_merely_behind(world):
    party = await Party.playing(world)
    world.broker.fate = lambda queue, body: [4 if queue == "table" else 0.001]
    await asyncio.sleep(0.1)
    assert (await party.move())["type"] == "played"
    assert copies_of(world, b'"type":"play"') == 1


@simulated()
async def test_a_command_in_a_frozen_worker_goes_to_the_other(world):
    party = await Party.playing(world)
    frozen = []

    def freeze(process, step):
        if step == "before shard.tables.commit" and not frozen:
            frozen.append(process)
            process.thawed.clear()

    world.on_step = freeze
    for _ in range(4):
        await party.move()
    frozen[0].thawed.set()
    await party.finish()


@pytest.mark.parametrize("step", ["after shard.tables.load", "after shard.tables.commit"])
@simulated()
async def test_a_worker_that_dies_in_mid_move_costs_no_wait(world, step):
    party = await Party.playing(world)
    world.kill_once_at(step)
    started = clock.now()
    assert (await party.move())["type"] == "played"
    assert len(world.all("table")) == 1
    assert clock.now() - started < 0.2
    await party.finish()


@simulated()
async def test_a_worker_that_dies_after_dealing_costs_no_wait(world):
    world.kill_once_at("after shard.tables.commit")
    started = clock.now()
    party = await Party.seated(world)
    assert len(world.all("table")) == 1
    assert clock.now() - started < 0.5
    await party.finish()


@simulated()
async def test_a_table_whose_matchmaker_died_is_dealt_by_the_timer(world):
    world.start("matchmaking")
    world.kill_once_at("after home.lobby.commit", lambda: world.probe.live_tables())
    party = await Party.seated(world)
    assert len(world.all("matchmaking")) == 1
    await party.finish()


@simulated()
async def test_lost_hints_are_worked_out_again(world):
    party = await Party.playing(world)
    world.broker.fate = first_gets([], b'"hints":{')
    answer = await party.mover.request("hint", table=party.id, turn=party.mover.table.turn)
    assert answer["plays"]
    assert copies_of(world, b'"type":"hint"') == 2


@simulated()
async def test_the_last_events_are_fetched_from_redis_when_they_are_lost(world):
    party = await Party.playing(world)
    await party.play_to_last_move()
    world.broker.fate = nothing_reaches_gateways
    party.mover.send(party.mover.next_move())
    await world.until(lambda: party.finished, seconds=2.5)
    party.assert_paid_once()


@simulated(bot_delay_seconds=0)
async def test_a_socket_that_missed_a_whole_game_gets_a_snapshot_and_the_end(world):
    party = await Party.playing(world)
    for player in party.others:
        await player.request("autoplay", table=party.id, on=True)
    world.broker.fate = nothing_reaches_gateways
    party.mover.send({"type": "leave", "table": party.id})
    await world.until(lambda: world.record(party.id))
    world.broker.fate = promptly
    await world.until(lambda: party.finished)
    assert all(player.seen("table", phase="finished") for player in party.players)


@simulated()
async def test_queued_comes_before_the_table_even_when_its_answer_is_late(world):
    players = await connected(world, 3)
    for player in players[:2]:
        await player.request("join", room="10-20")
    world.broker.fate = first_gets([0.3], b'"answer"')
    await players[2].request("join", room="10-20")
    await world.until(lambda: players[2].table)
    assert [frame["type"] for frame in players[2].frames] == ["welcome", "queued", "table"]


@simulated()
async def test_a_deal_is_found_though_no_gateway_is_told_of_it(world):
    world.broker.fate = lambda queue, body: [] if b'"events"' in body else promptly(queue, body)
    started = clock.now()
    await Party.seated(world)
    assert clock.now() - started < 2.5


@simulated()
async def test_a_late_reading_never_takes_a_client_back(world):
    party = await Party.playing(world)
    player = party.others[0]
    world.delay_once("after shard.readings.read", 0.5, player.wire.gateway)
    asked = player.send({"type": "sync"})
    await asyncio.sleep(0.1)
    await party.move()
    assert player.seen("table", re=asked["id"])[0]["seq"] == player.table.seq - 1


@simulated()
async def test_an_old_socket_at_another_gateway_is_closed_without_the_broker(world):
    [player] = await connected(world, 1)
    twin = await world.sign_up()
    twin.token = player.token
    world.broker.fate = nothing_reaches_gateways
    await twin.connect(world.all("gateway")[1])
    await world.until(lambda: player.close_codes == [4001], seconds=1)


@simulated()
async def test_a_bots_move_is_void_once_the_player_has_the_hand_back(world):
    party = await Party.playing(world)
    mover, turn = party.mover, party.mover.table.turn
    world.broker.fate = first_gets([0.5], b'"type":"move"')
    await mover.request("autoplay", table=party.id, on=True)
    await world.until(lambda: copies_of(world, b'"type":"move"'))
    await mover.request("autoplay", table=party.id, on=False)
    await asyncio.sleep(2)
    assert mover.table.turn == turn
