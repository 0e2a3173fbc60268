"""A gateway that alone has lost a server sends its players elsewhere, and nobody pays for it."""

import asyncio

import pytest

from tests.sim import clock
from tests.sim.party import Party, connected
from tests.sim.world import simulated

EACH_LINK = pytest.mark.parametrize("link", ["redis", "broker"])
EACH_WAY = pytest.mark.parametrize("state", ["refusing", "silent"])


async def steady_party(world):
    party = await Party.playing(world)
    await asyncio.sleep(2)
    return party, party.mover, party.mover.wire.gateway


def other_gateway(world, gateway):
    return next(other for other in world.all("gateway") if other is not gateway)


def nobody_was_charged(party):
    frames = [frame for player in party.players for frame in player.frames]
    return not any(frame.get("by") == "timeout" or frame.get("autoplay") for frame in frames)


@EACH_LINK
@EACH_WAY
@pytest.mark.parametrize(
    "turn_seconds", [3.8, 4.7, 30], ids=["ends meanwhile", "ends after", "long"]
)
@simulated()
async def test_a_gateway_that_alone_is_cut_off_sends_its_players_away(
    world, link, state, turn_seconds
):
    world.restart_workers(play_seconds=turn_seconds)
    party, mover, sick = await steady_party(world)
    sound, cut_at = other_gateway(world, sick), clock.now()
    sick.links[link].state = state
    await world.until(lambda: mover.close_codes)
    assert clock.now() - cut_at < 3
    assert (mover.close_codes, sick.service.is_cut_off) == ([1012], True)
    assert (sound.service.is_cut_off, sound.service.ready) == (False, True)

    mover.dial(sick)
    await world.until(lambda: mover.close_codes == [1012, 1013])
    for player in party.players:
        if not player.wire.open:
            await player.connect(sound)
    await asyncio.sleep(1)
    await party.finish()
    assert nobody_was_charged(party)

    sick.links[link].state = "up"
    await world.until(lambda: sick.service.ready and not sick.service.is_cut_off, seconds=6)


@EACH_LINK
@simulated(play_seconds=5)
async def test_a_link_that_every_gateway_loses_takes_none_out_and_the_game_waits(world, link):
    party, _, _ = await steady_party(world)
    for gateway in world.all("gateway"):
        gateway.links[link].state = "silent"
    for _ in range(100):
        await asyncio.sleep(0.25)
        assert not any(gateway.service.is_cut_off for gateway in world.all("gateway"))
    for gateway in world.all("gateway"):
        gateway.links[link].state = "up"
        await asyncio.sleep(1)  # They do not come back at the same instant.
    await party.agree()
    await party.finish()
    assert nobody_was_charged(party)
    assert not any(player.close_codes for player in party.players)


@simulated()
async def test_a_gateway_that_has_lost_both_servers_closes_its_sockets_and_stays_in(world):
    _, mover, sick = await steady_party(world)
    for link in sick.links.values():
        link.state = "silent"
    await world.until(lambda: mover.close_codes == [1012], seconds=3)
    assert not sick.service.is_cut_off


@pytest.mark.parametrize("gracefully", [False, True])
@simulated(play_seconds=8)
async def test_while_no_gateway_serves_the_game_waits(world, gracefully):
    party = await Party.playing(world)
    for gateway in world.all("gateway"):
        if gracefully:
            await gateway.service.shut_down()
        gateway.kill()
    await asyncio.sleep(25)
    gateway = world.start("gateway")
    await connected(world, 0)
    await asyncio.sleep(6)  # Most of a grace, and of a turn.
    for player in party.players:
        await player.connect(gateway)
    await asyncio.sleep(0.5)
    assert [move["type"] for move in party.players[0].seen("table")[-1]["history"]] == ["bid"]
    assert not any(seat["autoplay"] for seat in party.players[0].table.seats)
    await party.finish()


@simulated(play_seconds=4)
async def test_a_turn_does_not_run_out_just_after_the_last_gateway_has_died(world):
    party, _, _ = await steady_party(world)
    seq = party.mover.table.seq
    world.kill_all("gateway")
    await asyncio.sleep(5)
    assert int(world.probe.table(party.id)["seq"]) == seq


@pytest.mark.parametrize("away_seconds", [7, 19])
@simulated(play_seconds=6)
async def test_the_players_of_a_dead_gateway_have_time_to_find_another(world, away_seconds):
    party, mover, dead = await steady_party(world)
    sound = other_gateway(world, dead)
    dead.kill()
    await asyncio.sleep(away_seconds)
    for player in party.players:
        if player.wire.gateway is dead:
            await player.connect(sound)
    await asyncio.sleep(4)  # Most of the turn, which has started again.
    assert mover.table.my_turn
    assert not any(seat["autoplay"] for seat in mover.table.seats)
    await party.finish()
    assert nobody_was_charged(party)


@simulated(play_seconds=3.6)
async def test_a_turn_that_ran_out_behind_a_stalled_gateway_is_given_back(world):
    party, mover, stalled = await steady_party(world)
    stalled.freeze()
    await asyncio.sleep(1.7)
    stalled.thawed.set()
    await world.until(lambda: mover.seen("clock"), seconds=2)
    assert nobody_was_charged(party)


@simulated(grace_seconds=3)
async def test_a_worker_that_cannot_ask_home_ends_no_grace(world):
    party, mover, gateway = await steady_party(world)
    mover.wire.cut()
    await world.until(lambda: party.others[0].seen("seat", online=False))
    for worker in world.all("table"):
        worker.links["redis"].link_to("home").state = "refusing"
    await mover.connect(gateway)
    await asyncio.sleep(5)
    assert nobody_was_charged(party)
