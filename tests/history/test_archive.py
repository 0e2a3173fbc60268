"""The archive, step by step, between a real Redis and each kind of database."""

import asyncio
import json
from contextlib import AsyncExitStack
from pathlib import Path
from unittest.mock import patch

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import column, delete, func, select, table, update

from ddz_admin import statistics
from ddz_admin.acting import Acting
from ddz_archive.service import ArchiveService
from ddz_history import schema, writing
from ddz_history.migrations import LaterSchema, migrate
from ddz_history.periods import DAY_MS, week_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_text
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import open_history
from ddz_store import Store
from ddz_store.connection import connect
from ddz_store.home import accounts
from ddz_store.home.history.archive import may_rest
from ddz_timer.records import RecordKeeper
from tests.harness.machines.relay import Relay
from tests.harness.probe import Probe
from tests.history.records import bare_record, now, played_record, settle, sign_up


class Deployment(AsyncExitStack):
    def __init__(self, redis_url, database_url, namespace):
        super().__init__()
        self.store = Store(connect(redis_url), namespace)
        self.probe = Probe.at(redis_url, namespace)
        self.url = database_url
        self.push_async_callback(self.store.servers.close)
        self.history = self.open_history()

    def open_history(self, url=None, patience_seconds=30):
        settings = Settings(namespace=self.store.namespace)
        history = open_history(url or self.url, settings, patience_seconds)
        self.push_async_callback(history.database.close)
        return history

    def archive(self, url=None, **settings):
        history = self.open_history(url)
        return ArchiveService(
            Context(Settings(**settings), {}, self.store, MemoryBus(), history=history)
        )

    async def catch_up(self, archive=None, **settings):
        archive = archive or self.archive(**settings)
        await archive.step()
        while await archive.step():
            pass
        await self.trim(**settings)

    async def trim(self, **settings):
        settings = Settings(database_url=self.url, **settings)
        await RecordKeeper(Context(settings, {}, self.store, MemoryBus())).trim()

    async def three(self):
        return [await sign_up(self.store, name) for name in ("Lin", "Mei", "Wu")]

    async def play(self, players, *records):
        return await settle(self.store, self.probe, [(players, record) for record in records])

    async def totals(self, player):
        return (await self.history.read_career(player)).totals

    async def run_sql(self, *statements):
        async with self.history.database.writing() as sql:
            return [await sql.execute(statement) for statement in statements][-1]

    async def count(self, sql_table):
        return (await self.run_sql(select(func.count()).select_from(sql_table))).scalar()


@pytest.fixture(params=["sqlite", "postgres"])
async def ddz(request, servers, namespace, tmp_path):
    url = servers.postgres_url if request.param == "postgres" else f"sqlite:///{tmp_path}/games.db"
    async with Deployment(servers.redis_url, url, namespace) as deployment:
        yield deployment


async def test_copies_that_start_together_make_the_schema_that_the_code_expects(ddz):
    await asyncio.gather(*(migrate(ddz.open_history().database) for _ in range(3)))
    assert await ddz.count(schema.progress) == 1
    async with ddz.history.database.writing() as sql:
        if own := ddz.history.database.schema:
            await sql.exec_driver_sql(f'SET LOCAL search_path TO "{own}"')
        differences = await sql.run_sync(
            lambda it: compare_metadata(MigrationContext.configure(it), schema.metadata)
        )
    assert differences == []

    versions = table("alembic_version", column("version_num"), schema=own)
    await ddz.run_sql(update(versions).values(version_num="999"))
    with pytest.raises(LaterSchema, match="upgrade ddz"):
        await migrate(ddz.history.database)


async def test_two_copies_count_each_game_once_though_one_dies_halfway(ddz, monkeypatch):
    monkeypatch.setattr("ddz_archive.service.GAMES_AT_ONCE", 5)
    monkeypatch.setattr("ddz_history.reading._RECENT_RATINGS", 20)
    players, samples = await ddz.three(), [played_record(seed, seed % 3) for seed in range(6)]
    records = await ddz.play(players, *samples * 4)
    with patch("ddz_store.home.history.archive.mark_archived", side_effect=Unavailable):
        with pytest.raises(Unavailable):
            await ddz.archive().step()
        assert (await ddz.count(schema.games), ddz.probe.archived()) == (5, [])
    await asyncio.gather(ddz.catch_up(), ddz.catch_up())

    assert ddz.probe.games() == []
    for seat, player in enumerate(players):
        totals, account = await ddz.totals(player), ddz.probe.player(player)
        assert totals.rated_games == int(account["games"]) == len(records)
        assert totals.landlord_wins + totals.peasant_wins == int(account["wins"])
        assert totals.chips == ddz.probe.balance(player) - 10_000
        assert totals.best_win == max(record.deltas[seat] for record in records)
        listed = await ddz.history.list_games(player, "", 1_000)
        assert [game.record for game in listed] == list(map(to_text, reversed(records)))
        assert sum(game.rating_change for game in listed) == round(totals.rating) - 1500
        assert len((await ddz.history.read_career(player)).ratings) in (20, 21)  # 21 at midnight.


async def test_redis_lets_go_of_a_game_and_its_lines_only_once_it_is_stored(ddz):
    players = await ddz.three()
    tables = [record.table for record in await ddz.play(players, *[bare_record()] * 5)]
    with patch("ddz_history.writing.put", side_effect=OSError), pytest.raises(Unavailable):
        await ddz.archive().step()
    await ddz.trim(keep_games_count=2)
    assert (await ddz.count(schema.games), ddz.probe.games()) == (0, tables)

    await ddz.catch_up(keep_games_count=2)
    assert sorted(ddz.probe.ids("game")) == ddz.probe.history(players[0]) == tables[-2:]
    assert (await ddz.history.find_game(tables[0])).players == players
    assert await ddz.history.find_game("\0'; --\ud800") is None


async def test_a_restored_database_takes_in_again_what_redis_still_has(ddz):
    players, archive = await ddz.three(), ddz.archive()
    await ddz.catch_up(archive)
    await ddz.play(players, *[bare_record()] * 3)
    await ddz.catch_up(archive)
    before = await ddz.totals(players[0])
    filled = [one for one in schema.metadata.sorted_tables if one is not schema.progress]
    await ddz.run_sql(*map(delete, filled), update(schema.progress).values(batches=0))
    await ddz.catch_up(archive)
    assert await ddz.totals(players[0]) == before


async def test_another_database_takes_over_only_once_the_first_is_quiet(ddz, tmp_path):
    players, other = await ddz.three(), ddz.archive(f"sqlite:///{tmp_path}/other.db")
    await ddz.play(players, bare_record())
    await ddz.catch_up(other)
    await ddz.play(players, bare_record())
    ddz.probe.stored("archive").add("read_at", 600_000)
    await ddz.catch_up()
    assert await ddz.count(schema.games) == 0
    ddz.probe.stored("archive")["read_at"] = 0
    await ddz.catch_up()
    assert await ddz.count(schema.games) == 2


async def test_old_games_go_and_their_effects_stay_and_are_not_repeated(ddz):
    players = await ddz.three()
    ages = [now() - days * DAY_MS for days in (400, 31, 29)]
    *_, kept = await ddz.play(players, *(bare_record(finished_at=age) for age in ages))
    await ddz.catch_up(keep_games_days=30)
    ddz.probe.stored("archive").add("batches", 100)  # So that Redis offers them all again.
    await ddz.catch_up(keep_games_days=30)
    assert [game.table for game in await ddz.history.list_games(players[0], "", 9)] == [kept.table]
    assert (await ddz.count(schema.games), await ddz.count(schema.seats)) == (1, 3)
    career = await ddz.history.read_career(players[0])
    assert (career.totals.rated_games, career.is_best_win_kept) == (3, False)
    assert [at for at, _ in career.ratings] == ages[1:]


async def test_a_clock_that_was_far_ahead_keeps_no_later_game_out(ddz):
    players = await ddz.three()
    await ddz.play(players, bare_record(finished_at=now() - DAY_MS))
    await ddz.catch_up()
    async with ddz.history.database.writing() as sql:
        assert await writing.prune_games(sql, now() + 365 * DAY_MS, 9) == 1
    [later] = await ddz.play(players, bare_record())
    await ddz.catch_up()
    assert [game.table for game in await ddz.history.list_games(players[0], "", 9)] == [later.table]


async def test_the_boards_list_those_with_ten_games_in_the_period(ddz):
    regulars, newcomers, this_week = await ddz.three(), await ddz.three(), week_of(now())
    await ddz.play(regulars, *[bare_record(finished_at=now() - 7 * DAY_MS)] * 10)
    await ddz.play(newcomers, *[bare_record(2)] * 9)
    await ddz.catch_up()
    board = await ddz.history.list_leaders(9)
    assert [leader.id for leader in board] == [regulars[0], *sorted(regulars[1:], reverse=True)]
    assert [(await ddz.history.read_career(one.id)).rank for one in board] == [1, 2, 2]
    assert await ddz.history.list_leaders(9, this_week) == []
    await ddz.play(newcomers, bare_record(2))
    await ddz.catch_up()
    [best, *_] = week = await ddz.history.list_leaders(9, this_week)
    assert (best.id, best.games, best.wins, len(week)) == (newcomers[2], 10, 10, 3)


async def test_a_deleted_account_leaves_and_no_waiting_game_brings_it_back(ddz):
    gone, *others = players = await ddz.three()
    await ddz.play(players, bare_record(finished_at=now() - DAY_MS), bare_record())
    await ddz.catch_up()
    await ddz.play(players, bare_record())
    await accounts.delete(ddz.store, gone)
    await ddz.catch_up()
    counts = [await ddz.count(one) for one in (schema.players, schema.daily_ratings, schema.seats)]
    assert counts == [2, 2, 6]
    assert (await ddz.totals(others[0])).rated_games == 3
    assert "deleted" not in ddz.probe.names()


async def test_a_damaged_record_holds_up_no_other(ddz):
    players = await ddz.three()
    *damaged, sound = await ddz.play(players, bare_record(7), *[bare_record()] * 4)
    keys = [ddz.probe.stored("game", record.table) for record in damaged]
    keys[1]["record"] = "{"
    keys[2].replace_with_text()
    keys[3].delete()
    await ddz.catch_up()
    assert [game.table for game in await ddz.history.list_games(players[0], "", 9)] == [sound.table]
    assert ddz.probe.games() == []


@pytest.mark.parametrize("change", [{"mode": "newer"}, {"novelty": 1}])
async def test_a_newer_releases_record_waits_for_a_newer_archive_with_all_behind_it(ddz, change):
    players = await ddz.three()
    before, newer, after = await ddz.play(players, *[bare_record()] * 3)
    stored = ddz.probe.stored("game", newer.table)
    as_filed = stored.fields()
    stored["record"] = json.dumps(json.loads(as_filed["record"]) | change)
    stored.add("schema", 1)

    async def in_database():
        return sorted(game.table for game in await ddz.history.list_games(players[0], "", 9))

    await ddz.catch_up()
    assert await in_database() == ddz.probe.archived() == [before.table]
    assert ddz.probe.games() == [newer.table, after.table]

    stored.update(**as_filed)  # As the next release's archive would see it.
    await ddz.catch_up()
    assert await in_database() == [before.table, newer.table, after.table]


async def test_a_game_is_refunded_once_wherever_its_record_is(ddz):
    players, acting = await ddz.three(), Acting(ddz.store, "ops", ddz.history)
    early, late, _ = await ddz.play(players, *[bare_record()] * 3)
    ddz.probe.stored("game", early.table)["record"] = "{"  # Redis has its deltas apart from it.
    assert (await acting.refund(early.table))["changed"]
    ddz.probe.stored("game", early.table)["record"] = to_text(early)
    await ddz.catch_up(keep_games_count=1)
    assert ddz.probe.record(late.table) is None

    tables = [early.table, late.table, late.table]
    refunds = await asyncio.gather(*map(acting.refund, tables))
    assert [one["seats"] for one in refunds if one["changed"]] == [[-40, 20, 20]]
    assert list(map(ddz.probe.balance, players)) == [10_040, 9_980, 9_980]
    shown = await acting.looking.table(late.table)
    assert (shown["players"], shown["deltas"], shown["refunded"]) == (players, [40, -20, -20], True)


async def test_reports_count_each_day_and_name_feeders_but_not_rivals(ddz):
    ring, rivals, looking = await ddz.three(), await ddz.three(), Acting(ddz.store, "").looking
    await ddz.play(ring, *[bare_record(0)] * 4, *[bare_record(1, False)] * 2)
    await ddz.play(rivals, *[bare_record(0), bare_record(0, False)] * 6)
    await ddz.play([ring[0], "", ""], bare_record(0, False))
    await ddz.catch_up()
    looking.history = ddz.history

    [pair] = (await statistics.suspects(looking, 7, 5, 50))["suspects"]
    assert json.loads(json.dumps(pair)) == {
        **{"giver": ring[1], "giver_name": "Mei", "taker": ring[0], "taker_name": "Lin"},
        "givers": 1,
        **{"games_together": 6, "givers_games": 6, "chips_given": 120, "chips_returned": 0},
    }
    days = (await statistics.stats(looking, 3))["days"]
    summed = {name: sum(day[name] for day in days) for name in days[0] if name != "day"}
    assert summed.pop("players") >= 6  # More, if midnight has just passed.
    assert summed == {
        **{"sign_ups": 6, "games": 19, "games_for_chips": 19, "rated_games": 18},
        **{"chips_won": 19 * 40, "house_chips": 40},
    }


async def test_what_the_first_release_stored_is_taken_in(ddz):
    dump = json.loads((Path(__file__).parents[1] / "formats/format-1.json").read_text("utf-8"))
    ddz.probe.load(dump["keys"])
    await ddz.catch_up()
    archived = await ddz.history.find_game(dump["finished_game"]["table"])
    assert json.loads(archived.record) == dump["finished_game"]
    for me in (seat["me"] for seat in dump["seats"]):
        totals = await ddz.totals(me["id"])
        assert (totals.rated_games, totals.rated_wins) == (me["games"], me["wins"])


@pytest.mark.parametrize("ddz", ["postgres"], indirect=True)
@pytest.mark.parametrize("fault", [Relay.reset, Relay.go_silent])
async def test_reads_give_up_on_a_lost_server_then_fail_at_once_then_recover(ddz, fault):
    await ddz.catch_up()
    async with Relay.before(ddz.url) as link:
        database = ddz.open_history(link.url).database

        async def read(sql):
            return await sql.scalar(select(schema.progress.c.batches))

        assert await database.read(read, 30) == 0
        fault(link)
        with pytest.raises(Unavailable):
            await database.read(read, 0.05)
        with pytest.raises(Unavailable, match="is away"):
            await database.read(read, 3_600)
        link.mend()
        await asyncio.wait_for(database._probe, 30)
        assert await database.read(read, 30) == 0


async def test_at_rest_it_leaves_the_database_alone_only_while_nothing_waits(ddz):
    banned, deleted, _ = await ddz.three()
    await ddz.catch_up()
    assert not await may_rest(ddz.store)
    ddz.probe.stored("health")["busy_at"] = 1
    assert await may_rest(ddz.store)
    await Acting(ddz.store, "ops").set_ban(banned, True)
    assert not await may_rest(ddz.store)
    await ddz.catch_up()
    assert await may_rest(ddz.store)
    ddz.probe.player(deleted)["last_game"] = "any"
    await accounts.delete(ddz.store, deleted)
    assert not await may_rest(ddz.store)
