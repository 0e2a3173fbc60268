"""No migration begins before there is a backup from which it can be undone."""

import json
from pathlib import Path
from unittest import mock

import pytest

from ddz_backup import migrating
from ddz_backup.progress import Progress
from ddz_history import migrations
from ddz_history.copying import Rows, replacing
from ddz_runtime.errors import StartupError
from ddz_store.migration import migrate, to_format_3
from ddz_store.policy import STORED_FORMAT

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture(params=range(1, STORED_FORMAT))
async def old(request, new_club):
    club = new_club()
    club.probe.load(json.loads((FORMATS / f"format-{request.param}.json").read_text())["keys"])
    async with replacing(club.history.database, "1" if request.param > 1 else None):
        return club


async def state_of(club):
    """What a restore does not bring back, the games under way, is left out."""
    keys = {name: one for name, one in club.keys().items() if not name.startswith(("{", "seating"))}
    return keys, await migrations.read_revision(club.history.database)


async def test_it_can_be_undone_even_if_its_first_attempt_was_killed(old, tmp_path):
    before, said = await state_of(old), []
    dying = mock.patch.object(
        to_format_3, "STEPS", [*to_format_3.STEPS, mock.Mock(side_effect=EOFError)]
    )
    with dying, pytest.raises(EOFError):
        await migrating.migrate(old.stores, tmp_path / "backups", Progress())
    assert await migrating.migrate(old.stores, tmp_path / "backups", Progress(said.append))
    assert not await migrating.needs_migration(old.stores)

    [file] = (tmp_path / "backups").iterdir()
    assert f"ddz restore {file} --replace" in said[-1]
    await old.restore(file, replace=True)
    assert await state_of(old) == before


async def test_nothing_is_migrated_where_no_backup_can_be_written(old, tmp_path):
    before = await state_of(old)
    (tmp_path / "backups").touch()
    with pytest.raises(StartupError, match="Cannot write"):
        await migrating.migrate(old.stores, tmp_path / "backups", Progress())
    assert await state_of(old) == before
    assert await migrate.needs_migration(old.store)


async def test_present_data_gets_no_backup(club, tmp_path):
    assert not await migrating.migrate(club.stores, tmp_path / "backups", Progress())
    assert not (tmp_path / "backups").exists()


async def test_the_archive_leaves_an_earlier_schema_to_the_command_that_backs_up(club, tmp_path):
    async with replacing(club.history.database, "1") as contents:
        await contents.add(
            Rows("progress", ["database", "batches", "pruned_before"], [["a", 0, 0]])
        )
    with pytest.raises(migrations.EarlierSchema, match="run `ddz migrate`"):
        await club.catch_up()
    assert await migrating.migrate(club.stores, tmp_path / "backups", Progress())
    await club.catch_up()
