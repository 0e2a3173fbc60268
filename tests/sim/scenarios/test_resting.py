"""With nobody on line the services rest, and the first player does not pay for that."""

import asyncio

import pytest

from ddz_store.home import rest
from tests.sim import clock
from tests.sim.party import Party
from tests.sim.world import simulated


async def steps_in(world, seconds):
    steps = []
    world.on_step = lambda _process, step: steps.append(step)
    await asyncio.sleep(seconds)
    return len(steps)


@simulated()
async def test_the_services_rest_until_somebody_comes(world):
    awake = await steps_in(world, 8)
    await asyncio.sleep(4)
    assert await steps_in(world, 8) < awake / 3
    await (await world.sign_up()).connect(world.all("gateway")[0])
    await asyncio.sleep(1)
    assert await steps_in(world, 8) >= awake * 0.9


@simulated(bid_seconds=1, deal_seconds=0)
async def test_the_first_table_after_a_rest_opens_at_once_and_keeps_its_clock(world):
    await asyncio.sleep(13.3)
    assert await rest.is_resting(world.outside().store)
    came_at = clock.now()
    party = await Party.seated(world)
    seated_at = clock.now()
    assert seated_at - came_at < 0.25
    await world.until(lambda: party.players[0].seen("bid", by="timeout"))
    assert clock.now() - seated_at < 1.1
    assert not party.players[0].seen("clock")


@simulated()
async def test_a_game_whose_players_have_all_gone_keeps_the_services_awake(world):
    party = await Party.playing(world)
    for player in party.players:
        player.wire.cut()
    await asyncio.sleep(12)
    assert not await rest.is_resting(world.outside().store)


@pytest.mark.parametrize("link", ["broker", "redis"])
@simulated()
async def test_a_resting_gateway_notices_a_lost_link_and_its_return(world, link):
    await asyncio.sleep(13.3)
    sick = world.all("gateway")[0]
    sick.links[link].state = "silent"
    await world.until(lambda: not sick.service.ready, seconds=4.5)
    await world.until(lambda: sick.service.is_cut_off, seconds=6)
    sick.links[link].state = "up"
    await world.until(lambda: sick.service.ready and not sick.service.is_cut_off, seconds=6)
