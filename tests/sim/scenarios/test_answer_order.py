"""What a client is told, and in what order, when its requests overlap or time out."""

import asyncio

from ddz_engine import hints, ranks_of
from tests.sim import clock
from tests.sim.broker import first_gets, nothing_reaches_gateways, promptly
from tests.sim.party import Party, connected
from tests.sim.world import simulated


@simulated()
async def test_syncs_sent_together_are_answered_without_a_wait(world):
    player = (await Party.playing(world)).mover
    started = clock.now()
    await player.answer_to([player.send({"type": "sync"}) for _ in range(10)][-1])
    assert clock.now() - started < 0.3


@simulated()
async def test_without_a_frame_limit_a_long_burst_is_answered(world):
    [player] = await connected(world, 1)
    await player.answer_to([player.send({"type": "cancel"}) for _ in range(200)][-1])
    assert len(player.seen("cancelled")) == 200


@simulated(answer_seconds=1)
async def test_a_seated_players_unanswered_join_brings_no_queued(world):
    player = (await Party.playing(world)).mover
    world.kill_all("matchmaking")
    assert (await player.request("join", room="nowhere"))["code"] == "unavailable"
    await player.request("sync")
    assert not player.seen("queued", room="nowhere")


@simulated(answer_seconds=1)
async def test_a_join_or_cancel_whose_answer_was_lost_gets_it_when_sent_again(world):
    [player] = await connected(world, 1)
    for request, expected in [
        ({"type": "join", "room": "10-20"}, "queued"),
        ({"type": "cancel"}, "cancelled"),
    ]:
        world.broker.fate = nothing_reaches_gateways
        sent = player.send(request)
        assert (await player.answer_to(sent))["code"] == "unavailable"
        world.broker.fate = promptly
        answer = await player.answer_to(player.send(sent))
        assert (answer["type"], answer["room"]) == (expected, "10-20")
        assert (await player.answer_to(player.send(sent)))["type"] == "ok"


@simulated(answer_seconds=1)
async def test_a_join_answered_unavailable_is_announced_before_its_table(world):
    first, *rest = await connected(world, 3)
    world.broker.fate = nothing_reaches_gateways
    assert (await first.request("join", room="10-20"))["code"] == "unavailable"
    world.broker.fate = promptly
    for player in rest:
        await player.request("join", room="10-20")
    await world.until(lambda: first.table)
    assert [frame["type"] for frame in first.frames[-2:]] == ["queued", "table"]


@simulated()
async def test_a_returning_players_table_does_not_wait_for_matchmaking(world):
    player = (await Party.playing(world)).mover
    world.kill_all("matchmaking")
    player.dial(world.all("gateway")[0])
    player.send({"type": "join", "room": "10-20"})
    await world.until(lambda: len(player.seen("table")) == 2, seconds=1)


@simulated()
async def test_empty_hints_come_before_their_pass_even_when_the_answer_is_lost(world):
    party = await Party.playing(world)
    while hints(ranks_of(party.mover.table.hand), party.mover.table.view().last_play):
        await party.move()
    mover, other = party.mover, party.others[0]
    world.broker.fate = first_gets([], b'"hints":{')
    seen = len(mover.frames)
    mover.send({"type": "hint", "table": party.id, "turn": mover.table.turn})
    await asyncio.sleep(0.05)
    other.send({"type": "autoplay", "table": party.id, "on": True})
    await world.until(lambda: len(mover.frames) >= seen + 2)
    assert [frame["type"] for frame in mover.frames[seen : seen + 2]] == ["hints", "passed"]
    assert mover.frames[seen]["plays"] == []


@simulated()
async def test_a_ping_is_answered_ahead_of_a_request_that_is_stuck(world):
    [player] = await connected(world, 1)
    world.kill_all("matchmaking")
    player.send({"type": "join", "room": "10-20"})
    assert (await player.request("ping"))["type"] == "ok"
    assert [frame["type"] for frame in player.frames] == ["welcome", "ok"]


@simulated()
async def test_finished_counts_the_bombs_that_were_played(world):
    for _ in range(20):
        party = await Party.seated(world)
        await party.finish()
        player = party.players[0]
        bombs = len(player.seen("played", kind="bomb") + player.seen("played", kind="rocket"))
        assert player.seen("finished")[0]["bombs"] == world.record(party.id)["bombs"] == bombs
        if bombs:
            break
    assert bombs


@simulated()
async def test_a_returning_players_table_comes_before_their_hints(world):
    party = await Party.playing(world)
    mover = party.mover
    seen = len(mover.frames)
    world.delay_once("before shard.readings.read", 0.2, world.all("gateway")[0])
    mover.dial(world.all("gateway")[0])
    await world.until(lambda: len(mover.frames) > seen)
    await mover.request("hint", table=party.id, turn=mover.table.turn)
    kinds = [frame["type"] for frame in mover.frames[seen:] if frame["type"] != "seat"]
    assert kinds == ["welcome", "table", "hints"]


@simulated()
async def test_a_reading_made_for_an_earlier_socket_does_not_take_a_player_back(world):
    party = await Party.playing(world)
    (player, neighbour), (slow, other) = party.others, world.all("gateway")
    await party.mover.connect(other)
    await neighbour.connect(slow)
    await player.connect(other)
    await asyncio.sleep(0.5)
    world.delay_once("after shard.readings.read", 1, slow)
    neighbour.send({"type": "sync"})
    await asyncio.sleep(0.05)
    seq = (await party.mover.answer_to(party.mover.send(party.mover.next_move())))["seq"]
    await world.until(lambda: player.table.seq == seq)
    shown = len(player.seen("table"))
    await player.connect(slow)
    await world.until(lambda: len(player.seen("table")) > shown)
    assert player.seen("table")[-1]["seq"] >= seq
