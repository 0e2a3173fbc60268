"""Brings both stores to the present format, after a backup from which they can be put back."""

import shlex
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_history import migrations
from ddz_store.migration import migrate as redis_migration
from ddz_store.migration.standing_aside import admit_from
from ddz_store.policy import STORED_FORMAT

# Services of earlier formats must be stopped by hand, which `begin_migration` waits for.
_FIRST_TO_STAND_ASIDE = 3


async def needs_migration(stores: Stores) -> bool:
    return await redis_migration.needs_migration(stores.redis) or bool(
        stores.database and await migrations.needs_migration(stores.database)
    )


async def migrate(
    stores: Stores, folder: Path, progress: Progress, restore_options: Sequence[str] = ()
) -> bool:
    """Returns whether there was anything to do. The backup goes into `folder`."""
    is_needed = await needs_migration(stores)
    stored = await redis_migration.stored_format(stores.redis)
    running = int(stored) if stored and stored.isdigit() else 0
    if running >= _FIRST_TO_STAND_ASIDE:
        # With nothing to migrate, this undoes the request of a later release that was rolled back.
        await admit_from(stores.redis, STORED_FORMAT)
    if not is_needed:
        return False
    try:
        await _back_up(stores, folder, progress, restore_options)
        # First, so that a second attempt can tell that either store may have changed.
        await redis_migration.begin_migration(stores.redis)
    except Exception:
        if running >= _FIRST_TO_STAND_ASIDE:
            await admit_from(stores.redis, running)
        raise
    if stores.database:
        await migrations.migrate(stores.database)
    await redis_migration.migrate_in_place(stores.redis)
    return True


async def _back_up(
    stores: Stores, folder: Path, progress: Progress, restore_options: Sequence[str]
) -> None:
    name = f"{stores.redis.namespace}-before-migration"
    earlier = _newest(folder, name)
    stored = await redis_migration.stored_format(stores.redis)
    if earlier and stored and not stored.isdigit():
        # Half-migrated data is no use to the earlier release. The first attempt's backup is.
        path = earlier
    else:
        progress.say("The stored data is of an earlier release. Backing it up before migrating it")
        path = folder / f"{name}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.backup"
        await save(stores, path, progress)
    command = shlex.join(["ddz", "restore", str(path.absolute()), "--replace", *restore_options])
    progress.say(
        f"The backup is {path.absolute()}\n"
        "To go back, stop ddz, run this with the present release and the same settings, and then "
        f"start the earlier release:\n  {command}"
    )


def _newest(folder: Path, name: str) -> Path | None:
    return max(folder.glob(f"{name}-*.backup"), default=None)
