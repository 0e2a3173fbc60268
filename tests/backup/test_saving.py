"""A backup holds one instant of everything, whatever happens while it is taken."""

import asyncio
import re
import stat
from pathlib import Path
from unittest import mock

import pytest
from sqlalchemy import inspect

import ddz_store
from ddz_backup import saving
from ddz_backup.checking import find_problem
from ddz_backup.stores import Stores
from ddz_history import migrations, schema
from ddz_history.copying import replacing
from ddz_launcher.servers.redis import PrivateRedis
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.errors import StartupError
from ddz_store.home import accounts
from ddz_store.migration import raw
from ddz_store.snapshot import reading
from tests.harness.servers import installed_binaries
from tests.history.records import bare_record, sign_up

STORE = Path(ddz_store.__file__).parent


async def test_the_console_hears_of_a_backup_that_ended_as_redis_restarted(club, tmp_path):
    with mock.patch.object(saving.pulses, "note_backup", side_effect=[Unavailable(), None]) as note:
        await club.back_up(tmp_path / "club.backup")
    assert note.await_count == 2


async def test_it_holds_the_instant_that_it_began_at(club, new_club, tmp_path, monkeypatch):
    monkeypatch.setattr(raw, "KEYS_A_PAGE", 20)
    monkeypatch.setattr(raw, "_ITEMS_A_COMMAND", 4)
    leaving = [await sign_up(club.store) for _ in range(10)]
    await club.play(club.players, *[bare_record()] * 140)
    await club.catch_up()
    await club.play(club.players, bare_record(1))
    before, send, archive = await club.everything(), raw.send, club.archive()

    async def play_and_send(slot, commands):
        if leaving and club.probe.redis.exists(f"{club.store.namespace}:snapshot"):
            await accounts.delete(club.store, leaving.pop())
            for player in club.players:
                await accounts.change_profile(club.store, player=player, name="Later", avatar=None)
            await club.play([await sign_up(club.store), *club.players[1:]], bare_record())
            if len(leaving) < 9:  # By now the backup has let go of the database's lock.
                await archive.step()
        return await send(slot, commands)

    with mock.patch.object(raw, "send", play_and_send):
        file = await club.back_up(tmp_path / "club.backup")
    assert not leaving
    assert not [name for name in club.probe.names() if name.startswith("snapshot")]

    await (copy := new_club()).restore(file)
    # The harness seats players with no script, so nothing noted that those keys were new.
    for table in copy.probe.ids("seating"):
        copy.probe.seating(table).delete()
    copy.probe.stored("seatings").delete()
    assert await copy.everything() == before
    await copy.catch_up()
    assert await copy.problems() == []
    assert await find_problem(copy.store, copy.history.database) is None


async def test_every_key_at_home_is_saved_without_being_listed(club, new_club, tmp_path):
    """A new key is in every backup. To leave one out, add it to `LEFT_OUT`, and here."""
    names = re.findall(r"PREFIX \.\. '([^']+)'", (STORE / "lua/keys.lua").read_text())
    assert len(names) > 30
    unused = [f"{name}new" for name in names if name.endswith(":")] + ["never-heard-of"]
    unused += [name for name in names if not name.endswith(":") and name not in club.probe.names()]
    values = {"string": "é", "hash": {"a": "é"}, "list": ["b", "a"], "set": ["a"], "zset": {"a": 1}}
    # A restore calls off the games under way, and those about to begin.
    reset = {"seating:new", "seatings", "queue:new", "ready-parties", "shards", "health"}
    # It also wakes the tournaments, and ends one whose duplicate deal was still withheld.
    reset |= {"due-tournaments", "withheld:new"}
    for number, name in enumerate(set(unused) - reset):
        kind = list(values)[number % len(values)]
        club.probe.load({name: {"type": kind, "value": values[kind], "expires_in": 600}})
    await (copy := new_club()).restore(await club.back_up(tmp_path / "club.backup"))
    assert copy.keys() == club.keys()
    assert reading.LEFT_OUT == ("{", "fence:", "snapshot", "least-format", "withheld:")


def test_shards_hold_only_what_a_backup_may_leave_out():
    """What must outlast a restore belongs at home."""
    lua = "".join(path.read_text() for path in (STORE / "shard").rglob("*.lua"))
    assert set(re.findall(r"\bkeys\.(\w+)", lua)) <= {"table", "due", "health", "prefix"}


@pytest.mark.parametrize("revision", migrations.revisions())
async def test_every_table_of_every_schema_is_saved(new_club, revision):
    """A table that a migration drops must stay known to `copying`, for older data's sake."""
    database = new_club("postgres").history.database

    def tables_and_sequences(connection):
        found = inspect(connection)
        return found.get_table_names(database.schema), found.get_sequence_names(database.schema)

    async with replacing(database, revision) as contents:
        tables, sequences = await contents.sql.run_sync(tables_and_sequences)
    assert set(contents.tables) == set(tables) - {"alembic_version"} <= set(schema.metadata.tables)
    assert not sequences, "a restore would not set it"


async def test_the_file_is_private_and_never_overwrites_another(club, tmp_path):
    file = await club.back_up(tmp_path / "new/club.backup")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    saved = file.read_bytes()
    with pytest.raises(StartupError, match="never overwrites"):
        await club.back_up(file)
    assert file.read_bytes() == saved


async def test_one_that_stalls_past_its_lease_leaves_no_file(club, tmp_path):
    send = raw.send

    async def stall_and_send(slot, commands):
        club.probe.stored("snapshot").delete()
        return await send(slot, commands)

    with mock.patch.object(raw, "send", stall_and_send), pytest.raises(StartupError, match="again"):
        await club.back_up(tmp_path / "backups/club.backup")
    assert not list((tmp_path / "backups").iterdir())


async def test_two_at_once_take_turns(club, new_club, tmp_path):
    files = await asyncio.gather(*(club.back_up(tmp_path / name) for name in "ab"))
    for file in files:
        await (copy := new_club()).restore(file)
        assert await copy.everything() == await club.everything()


async def test_a_full_redis_is_backed_up(new_club, tmp_path, monkeypatch):
    monkeypatch.setattr(raw, "_ITEMS_A_COMMAND", 4)
    with PrivateRedis(installed_binaries(), tmp_path) as redis:
        full = new_club(redis_url=redis.url)
        await full.fill()
        before = await full.everything()
        full.probe.redis.config_set("maxmemory", 1)
        file = await full.back_up(tmp_path / "full.backup")
    await (copy := new_club()).restore(file)
    assert await copy.everything() == before


async def test_a_missing_or_wrong_setting_makes_no_backup_that_lacks_data(club, new_club):
    await saving.require_all_data(club.stores)
    other = new_club()
    with pytest.raises(StartupError, match="no ddz data"):
        await saving.require_all_data(other.stores)
    for database in (None, other.history.database):
        with pytest.raises(StartupError, match="DDZ_DATABASE_URL"):
            await saving.require_all_data(Stores(club.store, database))
    await saving.require_all_data(Stores(club.store, None), without_database=True)
