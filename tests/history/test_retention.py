"""What is kept of finished games, in Redis and in each kind of database."""

import json
import zlib
from collections import namedtuple

from alembic import command
from sqlalchemy import column, insert, select, table

from ddz_history import schema, size
from ddz_history.migrations import migrate
from ddz_history.periods import DAY_MS
from ddz_protocol.messages import to_text
from ddz_protocol.public.records import RecordedSeat
from ddz_runtime.process import metrics
from ddz_store.home import accounts
from ddz_store.home.history import retention
from tests.history.records import as_next_game, bare_record, now
from tests.history.test_archive import ddz  # noqa: F401 (a fixture)

SEATS = tuple(RecordedSeat(name, False, 2) for name in ("Lin", "Mei", "Wu"))
NO_CHIPS = {"practice": True, "deltas": (0, 0, 0)}


def names_in(record):
    return [seat["name"] for seat in json.loads(record)["seats"]]


async def test_games_are_kept_for_ever_and_practice_for_thirty_days(ddz):  # noqa: F811
    players, long_ago = await ddz.three(), now() - 4_000 * DAY_MS
    *kept, _ = await ddz.play(
        players,
        bare_record(finished_at=long_ago),
        bare_record(finished_at=long_ago, party=True, **NO_CHIPS),
        bare_record(finished_at=now() - 29 * DAY_MS, **NO_CHIPS),
        bare_record(finished_at=now() - 31 * DAY_MS, **NO_CHIPS),
    )
    await ddz.catch_up()
    kept += await ddz.play(players, bare_record(finished_at=long_ago))
    await ddz.catch_up(keep_games_days=0)
    listed = await ddz.history.list_games(players[0], "", 9)
    assert [game.table for game in reversed(listed)] == [record.table for record in kept]
    assert ddz.probe.stored("game", kept[0].table).seconds_left() < 0


async def test_a_deleted_accounts_name_leaves_every_record(ddz, monkeypatch):  # noqa: F811
    monkeypatch.setattr("ddz_archive.service.GAMES_AT_ONCE", 2)
    monkeypatch.setattr(retention, "_NAMES_AT_ONCE", 2)
    players = await ddz.three()
    records = await ddz.play(players, *[bare_record(seats=SEATS)] * 5)
    await ddz.catch_up(keep_games_count=3)
    records += await ddz.play(players, bare_record(seats=SEATS))
    for gone in players[::2]:
        await accounts.delete(ddz.store, gone)
    await ddz.catch_up()
    while await retention.remove_deleted_names(ddz.store):
        pass

    left = ["(deleted)", "Mei", "(deleted)"]
    for record in records:
        assert names_in((await ddz.history.find_game(record.table)).record) == left
    assert [names_in(ddz.probe.stored("game", one.table)["record"]) for one in records[2:]] == [
        left
    ] * 4
    assert not {"deleted", "still-named", f"history:{players[0]}"} & set(ddz.probe.names())
    assert "Lin" not in json.dumps(ddz.probe.dump())


async def test_schema_1_loses_deleted_names_and_learns_what_is_practice(ddz, monkeypatch):  # noqa: F811
    upgrade = command.upgrade
    with monkeypatch.context() as patched:
        patched.setattr(command, "upgrade", lambda config, _head: upgrade(config, "1"))
        await migrate(ddz.history.database)
    rated, practice, _ = records = [
        as_next_game(bare_record(seats=SEATS, **fields))
        for fields in ({}, NO_CHIPS, NO_CHIPS | {"party": True})
    ]
    for record in records:
        row = {"id": record.table, "finished_at": 1, "is_rated": record is rated}
        row |= {"record": zlib.compress(to_text(record).encode())}
        row |= {"player_0": "gone", "player_1": "here", "player_2": ""}
        row |= {f"delta_{seat}": 0 for seat in range(3)}
        games = table("games", *map(column, row), schema=ddz.history.database.schema)
        seat = {"player": "here", "game": record.table, "seat": 1, "finished_at": 1}
        await ddz.run_sql(insert(games).values(row), insert(schema.seats).values(seat))
    await migrate(ddz.history.database)

    for record in records:
        stored = (await ddz.history.find_game(record.table)).record
        assert names_in(stored) == ["(deleted)", "Mei", "Wu"]
    marked = await ddz.run_sql(select(schema.games.c.id).where(schema.IS_PRACTICE))
    assert marked.scalars().all() == [practice.table]


async def test_the_archive_measures_the_database_and_its_disk(ddz, monkeypatch):  # noqa: F811
    usage = namedtuple("usage", "used free")(95, 5)
    monkeypatch.setattr(size.shutil, "disk_usage", lambda _folder: usage)
    await ddz.catch_up()
    assert metrics.DATABASE_SIZE._value.get() > 10_000
    used = metrics.DATABASE_DISK_USED._value.get()
    assert str(used) == ("nan" if ddz.history.database.schema else "0.95")
