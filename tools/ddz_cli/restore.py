"""`ddz restore`: puts a backup on any Redis and either database."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ddz_backup import restoring
from ddz_backup.file import reading
from ddz_backup.stores import Stores
from ddz_cli.stored_data import (
    DEFAULT_DATA_DIR,
    redis_to_restore,
    say,
    show_progress,
    with_stores,
)
from ddz_launcher.data_folder import database_file, keep_new_files_private, with_sqlite
from ddz_runtime.config.settings import load_settings
from ddz_runtime.errors import StartupError
from ddz_store.safety import list_risks


def restore(
    file: Annotated[Path, typer.Argument(help="One that `ddz backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete the data that is there now.")
    ] = False,
    data_dir: Annotated[
        Path | None,
        typer.Option(
            show_default=str(DEFAULT_DATA_DIR),
            help="That of `ddz up`, for the servers that the settings do not name.",
        ),
    ] = None,
    without_database: Annotated[
        bool, typer.Option("--without-database", help="Restore only Redis.")
    ] = False,
) -> None:
    """Put a backup in place. Stop ddz first."""
    named, folder = load_settings(), data_dir or DEFAULT_DATA_DIR
    is_for_up = data_dir is not None or named.redis_url is None
    settings, own_database = named, None
    if is_for_up and not (named.database_url or without_database):
        own_database = database_file(folder, named.namespace)
        settings = with_sqlite(named, own_database)
    keep_new_files_private()
    progress = show_progress()

    with reading(file) as backup:
        saved = backup.header.database
        if saved and saved.revision and not (settings.database_url or without_database):
            raise StartupError(
                f"{file} holds ratings and games for a database, but none is named: set "
                "DDZ_DATABASE_URL, or give the --data-dir of a `ddz up`. To restore Redis alone, "
                "add --without-database"
            )
        restoring.verify(backup, progress)

        async def check_and_restore(stores: Stores) -> None:
            risks = [] if named.redis_may_lose_data else await list_risks(stores.redis, 0)
            if risks:
                raise StartupError(risks[0])
            stores = Stores(stores.redis, None if without_database else stores.database)
            await restoring.restore(stores, backup, progress, replace, own_database)

        uses_folder = named.redis_url is None or own_database
        with redis_to_restore(folder, replace) if uses_folder else nullcontext():
            with_stores(folder, check_and_restore, settings)

    say(f"Restored the backup of {backup.header.taken_at}.")
    if saved is None:
        say("It holds only Redis, so the database is as it was.")
    if restoring.needs_migration(backup):
        say(
            "The data is in an earlier release's format. Start that release on it; or, for this "
            "one, run `ddz up` or `ddz migrate`."
        )
