"""Puts a backup in place of what the stores hold. It may be killed at any point, and run again."""

from contextlib import AsyncExitStack
from pathlib import Path

from ddz_backup.file import Backup, Keys
from ddz_backup.progress import Progress
from ddz_backup.stores import Stores
from ddz_history import migrations
from ddz_history.copying import Contents, Rows, replacing
from ddz_history.database import Database
from ddz_runtime.errors import StartupError
from ddz_store.migration import migrate
from ddz_store.policy import STORED_FORMAT
from ddz_store.preflight import OLDER_FORMATS, RESTORING
from ddz_store.snapshot import restoring
from ddz_store.snapshot.reading import Page

_ADD_REPLACE = "Nothing was changed. To delete that data and restore in its place, add --replace"


def verify(backup: Backup, progress: Progress) -> None:
    """Refuses a file that could not be restored whole."""
    header = backup.header
    is_known = header.redis_format in (None, *OLDER_FORMATS, str(STORED_FORMAT))
    revision = header.database and header.database.revision
    if not is_known or revision not in (None, *migrations.revisions()):
        raise backup.from_later_release(header.release)
    try:
        for _ in backup.lines():
            progress.note("Checking the file", f"{backup.share_read:.0%}")
    except StartupError as damage:
        raise StartupError(f"{damage}. Nothing was changed") from None


def needs_migration(backup: Backup) -> bool:
    revision = backup.header.database and backup.header.database.revision
    is_older_schema = revision not in (None, migrations.revisions()[0])
    return is_older_schema or backup.header.redis_format in OLDER_FORMATS


async def restore(
    stores: Stores,
    backup: Backup,
    progress: Progress,
    replace: bool = False,
    sqlite_file: Path | None = None,
) -> None:
    """Of a file that has passed `verify`. The data keeps the format that it has there.

    `sqlite_file` is that of the database, if it has one. Replacing deletes it unread, since it may
    be too damaged to open.
    """
    redis, saved = stores.redis, backup.header.database
    database = stores.database if saved else None
    is_resumed = await migrate.stored_format(redis) == RESTORING
    holds_data = await restoring.holds_data(redis)
    if holds_data and not (replace or is_resumed):
        raise StartupError(
            f"Redis already holds ddz data in the namespace {redis.namespace!r}. {_ADD_REPLACE}"
        )
    if saved and database and not (replace and sqlite_file):
        # Also with `replace`, so that a database that is away is found before Redis is touched.
        name = await _name_if_it_holds_data(database)
        if name is not None and not (replace or (is_resumed and name == saved.name)):
            raise StartupError(f"The database already holds games and ratings. {_ADD_REPLACE}")
    if holds_data:
        await migrate.wait_until_unused(redis)

    await restoring.begin(redis)
    async with AsyncExitStack() as transaction:
        contents = None
        if saved and database:
            if replace and sqlite_file:
                _delete_sqlite(sqlite_file)
            contents = await transaction.enter_async_context(replacing(database, saved.revision))
        await restoring.empty(redis)
        for line in backup.lines():
            if isinstance(line, Keys):
                await restoring.write(redis, Page(line.entries, line.continues))
                progress.note("Restoring Redis", f"{backup.share_read:.0%} of the file")
            elif contents:
                await contents.add(Rows(line.table, line.columns, line.values))
                progress.note("Restoring the database", f"{backup.share_read:.0%} of the file")
    await restoring.finish(redis, backup.header.redis_format)


async def _name_if_it_holds_data(database: Database) -> str | None:
    async with database.writing() as sql:
        contents = await Contents.of(sql, database)
        return (await contents.name() or "") if await contents.holds_data() else None


def _delete_sqlite(file: Path) -> None:
    for ending in ("-wal", "-shm", ""):
        Path(f"{file}{ending}").unlink(missing_ok=True)
