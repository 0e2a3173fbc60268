"""`ddz migrate`: brings stored data to the present format, or copies it to another Redis."""

from pathlib import Path
from typing import Annotated

import typer

from ddz_backup import migrating
from ddz_backup.file import CannotWrite
from ddz_backup.stores import DatabaseFailure
from ddz_cli.live import with_store
from ddz_cli.stored_data import DEFAULT_DATA_DIR, DataDir, running_redis, show_progress, with_stores
from ddz_launcher.data_folder import backups_folder, database_file
from ddz_runtime.config.settings import load_settings
from ddz_runtime.config.urls import check_redis_url
from ddz_runtime.errors import StartupError
from ddz_runtime.process.storage import open_store
from ddz_store import Store
from ddz_store.migration.migrate import copy
from ddz_store.policy import STORED_FORMAT

_NEEDS_MIGRATION = 3


def migrate(
    to: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Copy to this empty Redis or Cluster; the source stays."),
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help=f"Change nothing; exit with {_NEEDS_MIGRATION} if needed."),
    ] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    backup_dir: Annotated[
        Path | None,
        typer.Option(show_default="backups in --data-dir", help="For the backup that comes first."),
    ] = None,
) -> None:
    """Back up the stored data, and bring it to the present format."""
    with running_redis(data_dir, "migrate"):
        if check:
            try:
                needed = with_stores(data_dir, migrating.needs_migration)
            except DatabaseFailure as failure:
                # Play does not need it, so it must not hold a deployment up.
                print(f"Redis needs no migration. The database was not checked: {failure}")
                return
            print(f"The stored data {'needs a' if needed else 'needs no'} migration.")
            raise typer.Exit(_NEEDS_MIGRATION if needed else 0)
        if to is None:
            _migrate_in_place(data_dir, backup_dir or backups_folder(data_dir))
        else:
            _copy(data_dir, to)


def _migrate_in_place(data_dir: Path, backup_dir: Path) -> None:
    settings, progress = load_settings(), show_progress()
    has_own_database = database_file(data_dir, settings.namespace).exists()
    uses_folder = not settings.redis_url or (has_own_database and not settings.database_url)
    options = ["--data-dir", str(data_dir.absolute())] if uses_folder else []
    try:
        changed = with_stores(
            data_dir, lambda stores: migrating.migrate(stores, backup_dir, progress, options)
        )
    except CannotWrite as error:
        advice = "so nothing was migrated. Name another folder with --backup-dir"
        raise StartupError(f"{error}, {advice}") from None
    print(f"The stored data is {'now' if changed else 'already'} of format {STORED_FORMAT}.")


def _copy(data_dir: Path, to: str) -> None:
    try:
        check_redis_url(to)
    except ValueError as error:
        raise StartupError(f"--to is not valid: {error}") from None

    async def copy_to_target(source: Store) -> int:
        async with open_store(to, load_settings()) as target:
            return await copy(source, target)

    keys = with_store(data_dir, copy_to_target)
    print(f"Copied {keys:,} keys. Point DDZ_REDIS_URL at the copy, and start the services.")
