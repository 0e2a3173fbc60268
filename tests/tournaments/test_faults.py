"""Tournaments under time, absence, crashes and damage, in the simulator."""

import asyncio
import json
from collections import Counter

import pytest

from ddz_admin.acting import Acting
from ddz_store.audit import audit
from ddz_store.policy import SCHEMA
from ddz_tournament_state import actions
from ddz_tournament_state.making import MOST_MS_OPEN, Wanted
from ddz_tournament_state.reading import Reader
from tests.sim import clock
from tests.sim.broker import promptly
from tests.sim.party import connected
from tests.sim.world import simulated
from tests.tournaments.checks import wrongly_counted

# Nobody bids, so each deal ends by itself in a second. Only a bot at the table would play it out.
QUICK = {"deal_seconds": 0, "bid_seconds": 0.3, "bot_delay_seconds": 0, "bot_level": "fast"}


class Cup:
    def __init__(self, world):
        self.world, self.store = world, world.outside().store
        self.by = actions.Player("organiser")

    async def make(self, players, **terms):
        wanted = Wanted("Cup", "10-20", **{"rounds": 2, "deals": 1, "break_seconds": 1} | terms)
        self.id = await actions.create(
            self.store, self.world.random, self.world.rooms, wanted, self.by
        )
        for player in players:
            await actions.join(self.store, self.id, player.id, None)
        return self

    async def start(self, players, **terms):
        await self.make(players, **terms)
        await actions.start(self.store, self.world.random, self.id, self.by)
        return self

    @property
    def head(self):
        return self.world.probe.tournament(self.id)

    async def until(self, **fields):
        await self.world.until(lambda: fields.items() <= self.head.items())

    async def ended(self):
        await self.until(phase="ended")
        sheet = (await Reader(self.store, None).read(self.id)).sheet
        assert list(wrongly_counted(sheet.book, self.world.record)) == []
        assert (await audit(self.store)).problems == []
        return sheet


def seated_in(sheet, round):
    return {one for table in sheet.book.pairings[round - 1].tables for one in table if one}


@pytest.mark.long
@pytest.mark.parametrize("scoring", ["chips", "duplicate"])
@pytest.mark.parametrize("dies", [True, False])
@simulated(**QUICK)
async def test_a_worker_may_die_or_stall_at_every_step(world, scoring, dies):
    """Each kind of step fails the first time that it is reached in each state of the tournament."""
    cup, failed = (
        await Cup(world).make(await connected(world, 6), deals=2, scoring=scoring),
        Counter(),
    )

    def on_step(process, name):
        is_directing = "home.tournaments." in name or "home.lobby.commit" in name
        if process.kind == "matchmaking" and is_directing and "claim_due" not in name:
            step = (name, *map(cup.head.get, ("round", "deal", "phase")))
            failed[step] += 1
            if failed[step] == 1 and not dies:
                return 1.5  # Long enough for the other worker to take the tournament over.
            if failed[step] == 1:
                process.kill()
                world.start("matchmaking")
        return None

    world.start("matchmaking")
    world.on_step = on_step
    await actions.start(cup.store, world.random, cup.id, cup.by)
    await world.until(lambda: cup.head["phase"] == "ended", seconds=600)
    assert len((await cup.ended()).counted) == world.probe.tables_opened() == 8
    assert len(failed) > 30


@simulated(**QUICK)
async def test_a_round_waits_out_a_drain_and_a_step_back_of_the_clock(world):
    cup = await Cup(world).start(await connected(world, 3))
    await cup.until(round=1, phase="playing")
    await world.until(world.probe.live_tables)
    staff = Acting(cup.store, "mei")
    await staff.drain("", "")
    await cup.until(phase="waiting")
    clock.step_wall_clock(-3600)
    await asyncio.sleep(3)
    assert (cup.head["round"], world.probe.tables_opened()) == (1, 1)
    await staff.resume("")
    assert len((await cup.ended()).counted) == 2


@simulated(**QUICK)
async def test_who_is_away_for_a_round_or_at_another_table_is_not_seated(world):
    *present, busy = await connected(world, 3)
    away, late = await world.sign_up(), await world.sign_up()
    elsewhere = (await busy.request("practice", room="10-20"))["table"]
    cup = await Cup(world).start([*present, busy, away], rounds=3)
    await cup.until(round=1, phase="playing")
    await busy.request("resign", table=elsewhere)
    await actions.join(cup.store, cup.id, late.id, None)
    await actions.leave(cup.store, cup.id, present[1].id)
    await cup.until(round=2, phase="waiting")
    await actions.join(cup.store, cup.id, present[1].id, None)
    await away.connect(world.all("gateway")[0])
    await actions.leave(cup.store, cup.id, busy.id)
    sheet = await cup.ended()
    expected = [[*present, away], [present[0], busy, late], [*present, away]]
    assert [seated_in(sheet, n) for n in (1, 2, 3)] == [{p.id for p in one} for one in expected]


@simulated(deal_seconds=0, bid_seconds=0.3)
async def test_a_table_that_all_have_left_skips_its_other_deals(world):
    players = await connected(world, 3)
    cup = await Cup(world).start(players, rounds=1, deals=3)
    await world.until(lambda: players[0].table)
    for player in players:
        await actions.leave(cup.store, cup.id, player.id)
    reasons = [one.reason for one in (await cup.ended()).book.results]
    assert reasons == ["no_bids", "skipped", "skipped"]


@simulated(bid_seconds=60)
async def test_an_idle_entrant_gets_their_table_though_the_broker_loses_the_news(world):
    players = await connected(world, 3)
    cup = await Cup(world).make(players)
    await asyncio.sleep(1)
    world.broker.fate = lambda queue, body: [] if b'"events"' in body else promptly(queue, body)
    await actions.start(cup.store, world.random, cup.id, cup.by)
    await world.until(lambda: all(player.table for player in players), seconds=7)


@simulated(**QUICK)
async def test_a_game_whose_seating_is_lost_does_not_hold_up_the_tournament(world):
    players = await connected(world, 3)
    cup = await Cup(world).start(players, rounds=1)
    await world.until(lambda: players[0].table)
    world.probe.seating(players[0].table.id).delete()
    await cup.until(phase="ended", stage="cancelled", ending="unplayed")


@pytest.mark.parametrize(("rounds", "deals"), [(1, 2), (2, 1)])
@simulated(**QUICK)
async def test_those_whose_seating_was_lost_play_the_next_deal(world, rounds, deals):
    players = await connected(world, 3)
    cup = await Cup(world).start(players, rounds=rounds, deals=deals)
    await world.until(lambda: players[0].table)
    world.probe.seating(players[0].table.id).delete()
    await cup.until(phase="ended")
    results = (await Reader(cup.store, None).read(cup.id)).sheet.book.results
    assert [one.reason for one in results] == ["aborted", "no_bids"]
    assert set(results[1].players) == {player.id for player in players}


@simulated(**QUICK)
async def test_a_damaged_or_newer_tournament_is_left_alone_and_holds_up_no_other(world):
    players = await connected(world, 3)
    damaged, newer = await Cup(world).make(players), await Cup(world).make(players)
    state = json.dumps(newer.head | {"written_by": SCHEMA + 1, "scoring": "golf", "size": 3})
    world.probe.stored("tournament", newer.id)["state"] = state
    world.probe.stored("tournament", damaged.id)["state"] = "{"
    sound = await Cup(world).start(players, rounds=1)
    await sound.until(stage="finished")
    assert world.probe.stored("tournament", newer.id)["state"] == state
    [problem] = (await audit(sound.store)).problems
    assert problem.endswith(f"tournament:{damaged.id} cannot be read")


@simulated(**QUICK)
async def test_the_audit_finds_a_lost_deal_and_a_wrong_count(world):
    cup = await Cup(world).start(await connected(world, 3))
    await world.until(world.probe.live_tables)
    world.probe.stored("live-deals", cup.id).delete()
    world.probe.stored("tournament", cup.id)["entrants"] = 4
    assert (await audit(cup.store)).problems == [
        f"tournament {cup.id} counts 4 entrants, but has 3",
        f"tournament {cup.id} waits for 1 tables, but has 0",
    ]


@simulated()
async def test_one_that_nobody_starts_lapses(world):
    cup = await Cup(world).make([])
    clock.step_wall_clock(MOST_MS_OPEN / 1000)
    await cup.until(stage="cancelled", ending="lapsed")
