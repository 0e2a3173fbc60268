"""Finished games and request ids are kept within bounds."""

import asyncio

from tests.sim.party import Party, connected
from tests.sim.world import simulated


async def a_finished_game(world):
    party = await Party.seated(world)
    await party.finish()
    return party.id


@simulated(keep_games_count=2)
async def test_only_the_newest_games_are_kept(world):
    games = [await a_finished_game(world) for _ in range(3)]
    await asyncio.sleep(1.1)
    assert [bool(world.record(game)) for game in games] == [False, True, True]
    assert world.probe.games() == games[1:]


@simulated(keep_games_days=5 / 86_400)
async def test_old_games_expire(world):
    old = await a_finished_game(world)
    await asyncio.sleep(6)
    new = await a_finished_game(world)
    await asyncio.sleep(1.1)
    assert not world.record(old)
    assert world.probe.games() == [new]


@simulated()
async def test_a_finished_table_leaves_only_its_record_for_good(world):
    game = await a_finished_game(world)
    names = [name for name in world.probe.names() if game in name and name != f"game:{game}"]
    assert all(world.probe.stored(name).seconds_left() > 0 for name in names)
    assert world.probe.live_tables() == []


@simulated()
async def test_the_last_sixteen_request_ids_are_remembered(world):
    [player] = await connected(world, 1)
    for number in range(17):
        await player.request("cancel", id=str(number))
    assert (await player.request("cancel", id="1"))["type"] == "ok"
    assert (await player.request("cancel", id="0"))["type"] == "cancelled"
