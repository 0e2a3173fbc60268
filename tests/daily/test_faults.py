"""Days, streaks and faults, in simulated time."""

import asyncio

import pytest

from ddz_ai import choose_move
from ddz_history.periods import today_in
from ddz_store.audit import audit
from ddz_store.home.daily import standings
from tests.sim import clock
from tests.sim.broker import promptly
from tests.sim.party import connected
from tests.sim.world import simulated

QUICK = {"deal_seconds": 0, "bot_delay_seconds": 0}


async def play_as_par(player):
    world, table = player.world, (await player.request("daily"))["table"]
    while True:
        await world.until(lambda: player.table.my_turn or player.table.finished)
        if player.table.finished:
            return table
        move = player.table.request_for(choose_move(player.table.view(), "strong"))
        await player.answer_to(player.send(move))


async def give_up(player):
    table = (await player.request("daily"))["table"]
    await player.request("resign", table=table)
    await player.world.until(lambda: player.table.finished)
    return table


async def scored_day(player, days_ago=0):
    """Once nothing waits for par. The audit holds the day's list to the player's deals."""
    world = player.world
    store, today = world.outside().store, today_in(world.settings.zone)
    await world.until(lambda: not world.probe.unscored_daily_deals())
    assert (await audit(store)).problems == world.dead_letters() == []
    return await standings.read_day(
        store, player=player.id, day=today - days_ago, today=today, id=""
    )


async def skip_hours(hours):
    clock.step_wall_clock(hours * 3600)
    await asyncio.sleep(3)


@pytest.mark.parametrize(
    "step",
    [
        "after home.lobby.commit",
        "before home.games.settle",
        "after home.games.settle",
        "after home.daily.deals.read_ended",
        "before home.daily.standings.score",
        "after home.daily.standings.score",
    ],
)
@simulated(**QUICK)
async def test_a_deal_counts_once_wherever_a_worker_dies(world, step):
    [player] = await connected(world, 1)
    world.start("matchmaking")
    world.kill_once_at(step)
    table = await give_up(player)
    assert [(deal.table, deal.points) for deal in (await scored_day(player)).deals] == [(table, 0)]
    assert [process.alive for process in world.processes].count(False) == 1


@simulated(**QUICK)
async def test_par_is_asked_for_until_it_comes_and_counts_once_if_it_comes_thrice(world):
    [player] = await connected(world, 1)
    world.kill_all("bot")
    world.broker.fate = lambda queue, body: (
        promptly(queue, body) * (3 if b"par_played" in body else 1)
    )
    await give_up(player)
    await asyncio.sleep(10)
    world.broker.queues["bot"].clear()
    world.start("bot")
    assert [deal.points for deal in (await scored_day(player)).deals] == [0]


@simulated(**QUICK, redis_replicas=1)
async def test_a_score_that_a_failover_loses_is_made_again(world):
    [player] = await connected(world, 1)

    def cut_off_once(_process, step):
        if step == "before home.daily.standings.score":
            world.on_step = lambda *_: None
            world.database.home.cut_off_replicas()

    world.on_step = cut_off_once
    table = await give_up(player)
    await world.until(lambda: world.probe.stored("par", table)["points"])
    world.database.home.fail_over()
    assert world.probe.unscored_daily_deals() == [table]
    await player.connect(world.all("gateway")[0])
    assert [deal.points for deal in (await scored_day(player)).deals] == [0]


@simulated(**QUICK)
async def test_a_deal_whose_table_is_lost_is_given_back(world):
    [player] = await connected(world, 1)
    table = (await player.request("daily"))["table"]
    await world.until(lambda: world.probe.seating(table)["copied"])
    world.probe.table(table).delete()
    await player.connect(world.all("gateway")[1])
    assert (await scored_day(player)).deals == []


@simulated(**QUICK, time_zone="Asia/Shanghai")
async def test_days_begin_in_the_servers_zone_and_a_missed_one_ends_the_streak(world):
    [player] = await connected(world, 1)

    async def after_hours(hours):
        await skip_hours(hours)
        await player.connect(world.all("gateway")[0])

    await play_as_par(player)  # At 16:00 in Shanghai, which is 8:00 in UTC.
    for _ in range(5):
        await give_up(player)
    await scored_day(player)
    await after_hours(7)
    assert (await player.request("daily"))["code"] == "no_deals_left"
    await after_hours(2)
    assert (await scored_day(player)).streak == 1
    await play_as_par(player)
    assert (await scored_day(player)).streak == 2
    assert len((await scored_day(player, days_ago=1)).deals) == 6

    await after_hours(48)
    assert (await scored_day(player)).streak == 0
    await play_as_par(player)
    day = await scored_day(player)
    assert (day.streak, day.best_streak) == (1, 2)
