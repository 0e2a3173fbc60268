"""Writes a backup while people play."""

import asyncio
from contextlib import AsyncExitStack, aclosing, suppress
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path

from ddz_backup import file
from ddz_backup.file import Header, Keys, SavedDatabase, TableRows
from ddz_backup.progress import Progress
from ddz_backup.stores import Stores
from ddz_history import migrations
from ddz_history.copying import Contents
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.errors import StartupError
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_store.connection import Full
from ddz_store.home.history import holdings
from ddz_store.home.support import pulses
from ddz_store.migration import migrate
from ddz_store.snapshot.reading import Snapshot, SnapshotLost

_TURN_SECONDS = 600
_NOTING_SECONDS = 30
_INTERRUPTED = (
    "The backup was interrupted by a stall, a failover, a migration or a restore, "
    "or Redis refuses COPY; no file was made. Run it again"
)


async def require_all_data(stores: Stores, without_database: bool = False) -> None:
    """With a setting wrong or missing, a backup would look whole and lack what matters."""
    if await migrate.readable_format(stores.redis) is None:
        raise StartupError(
            f"There is no ddz data in the namespace {stores.redis.namespace!r} to back up; "
            "check DDZ_REDIS_URL and DDZ_NAMESPACE"
        )
    fed = await holdings.read_database(stores.redis)
    if fed is None or without_database:
        return
    if stores.database:
        async with stores.database.snapshot() as sql:
            if await (await Contents.of(sql, stores.database)).name() == fed.name:
                return
    raise StartupError(
        "The ratings and older games are in a database that the settings do not name: set "
        "DDZ_DATABASE_URL as the services have it, or give the --data-dir of their `ddz up`. "
        "To back up Redis alone, add --without-database"
    )


async def save(stores: Stores, path: Path, progress: Progress) -> None:
    redis_format = await migrate.readable_format(stores.redis)
    if await migrate.needs_migration(stores.redis):
        # An earlier release's services would change keys without copying them first.
        await migrate.wait_until_unused(stores.redis)
    snapshot = Snapshot(stores.redis)
    with file.writing(path) as add:
        async with AsyncExitStack() as opened:
            opened.push_async_callback(_end, snapshot)
            contents = await _begin(snapshot, stores, opened, progress)
            add(await _header(stores, redis_format, contents))
            keys = rows = 0
            try:
                async for page in snapshot.pages():
                    add(Keys(*page))
                    keys += 0 if page.continues else len(page.entries)
                    progress.note("Saving Redis", f"{keys:,} keys")
            except SnapshotLost:
                raise StartupError(_INTERRUPTED) from None
            if await migrate.stored_format(stores.redis) != redis_format:
                raise StartupError(_INTERRUPTED)
            await snapshot.end()
            if contents:
                async for some in await opened.enter_async_context(aclosing(contents.pages())):
                    add(TableRows(*some))
                    rows += len(some.values)
                    progress.note("Saving the database", f"{rows:,} rows")
    with suppress(TimeoutError):  # The file is whole, even if Redis stays away.
        async with asyncio.timeout(_NOTING_SECONDS):
            await retry_while_unavailable(partial(_note_backup, stores))


async def _note_backup(stores: Stores) -> None:
    """Or else the console would say until the next day that there is no backup."""
    with suppress(Full):
        await pulses.note_backup(stores.redis)


async def _header(stores: Stores, redis_format: str | None, contents: Contents | None) -> Header:
    database = None
    if contents:
        migrations.require_known(contents.revision)
        database = SavedDatabase(contents.revision, await contents.name())
    elif await holdings.read_database(stores.redis) is None:
        database = SavedDatabase()
    return Header(
        file_format=file.FILE_FORMAT,
        release=version("ddz"),
        namespace=stores.redis.namespace,
        taken_at=f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC",
        redis_format=redis_format,
        database=database,
    )


async def _begin(
    snapshot: Snapshot, stores: Stores, opened: AsyncExitStack, progress: Progress
) -> Contents | None:
    """Fixes both stores at one instant. The database's transaction stays in `opened`."""
    for _ in range(_TURN_SECONDS):
        if stores.database is None:
            if await snapshot.begin():
                return None
        else:
            # While this lock is held the archive stores nothing, so every game is either in the
            # database's snapshot or still in Redis's.
            async with stores.database.writing():
                if await snapshot.begin():
                    sql = await opened.enter_async_context(stores.database.snapshot())
                    return await Contents.of(sql, stores.database)
        progress.note("Waiting", "another backup is under way")
        await asyncio.sleep(1)
    raise StartupError("Another backup is still under way; try again when it has ended")


async def _end(snapshot: Snapshot) -> None:
    with suppress(Unavailable):  # What it leaves expires.
        await snapshot.end()
