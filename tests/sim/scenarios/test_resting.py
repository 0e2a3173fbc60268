"""With nobody on line the services rest, and the first player does not pay for that."""

import asyncio

import pytest

from ddz_store import health
from ddz_store.home import rest
from ddz_tournament_state import actions
from ddz_tournament_state.making import Wanted
from tests.sim import clock
from tests.sim.party import Party, connected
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


@pytest.mark.parametrize("seconds", [11.7, 13.3])
@simulated(bid_seconds=1, deal_seconds=0)
async def test_the_first_table_after_a_rest_opens_at_once_and_keeps_its_clock(world, seconds):
    await asyncio.sleep(seconds)
    assert await rest.is_resting(world.outside().store)
    came_at = clock.now()
    party = await Party.seated(world)
    seated_at = clock.now()
    assert seated_at - came_at < 0.25
    await world.until(lambda: party.players[0].seen("bid", by="timeout"))
    assert clock.now() - seated_at < 1.1
    assert not party.players[0].seen("clock")


@simulated()
async def test_a_tournament_starts_on_time_during_a_rest(world):
    store, organiser = world.outside().store, actions.Player("organiser")
    wanted = Wanted("Cup", "10-20", starts_at=(await health.tick(store)).now + 20_300)
    id = await actions.create(store, world.random, world.rooms, wanted, organiser)
    await asyncio.sleep(15)
    assert await rest.is_resting(store)
    await asyncio.sleep(6)
    assert world.probe.tournament(id)["ending"] == "too_few"
    await asyncio.sleep(1)
    assert await rest.is_resting(store)


@simulated(deal_seconds=0, bot_delay_seconds=0.5, grace_seconds=11, bid_seconds=60, play_seconds=60)
async def test_a_daily_deal_is_scored_though_nobody_is_on_line_at_its_end(world):
    [player] = await connected(world, 1)
    table = (await player.request("daily"))["table"]
    player.wire.cut()
    world.kill_all("matchmaking")  # Or a heartbeat from just before the end might have it scored.
    await world.until(lambda: world.record(table))
    await asyncio.sleep(3)
    assert world.probe.unscored_daily_deals()
    world.broker.queues["matchmaking"].clear()
    world.start("matchmaking")
    await world.until(lambda: not world.probe.unscored_daily_deals())
    await asyncio.sleep(2)
    assert await rest.is_resting(world.outside().store)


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
