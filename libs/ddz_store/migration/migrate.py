"""Either way of migrating may be killed at any point, and run again."""

import asyncio

from ddz_store import health
from ddz_store.migration import format_1, raw, to_format_3
from ddz_store.migration.raw import Entry
from ddz_store.policy import STORED_FORMAT
from ddz_store.preflight import (
    COPYING,
    LEAVING_1,
    LEAVING_2,
    OLDER_FORMATS,
    UnusableRedis,
    format_problem,
)
from ddz_store.store import Slot, Store

# Services that run write to home within this long, even at rest.
_QUIET_SECONDS = 3.0
_STOPPING_SECONDS = 30
_PRESENT = str(STORED_FORMAT)
_FORMAT_1 = ("1", LEAVING_1)


async def stored_format(store: Store) -> str | None:
    """None for an empty store."""
    found = await raw.read_entries(store, ["format"])
    return found["format"].items[0] if found else None


async def needs_migration(store: Store) -> bool:
    return await readable_format(store) not in (None, _PRESENT)


async def begin_migration(store: Store) -> None:
    """Marks older data as leaving its format. From then on, no release starts on it."""
    if leaving := {"1": LEAVING_1, "2": LEAVING_2}.get(await stored_format(store) or ""):
        await wait_until_unused(store)
        await _set_format(store, leaving)


async def migrate_in_place(store: Store) -> bool:
    """Returns whether there was anything to do."""
    if not await needs_migration(store):
        return False
    await begin_migration(store)
    if await stored_format(store) in _FORMAT_1:
        await _leave_format_1(store)
    await _set_format(store, LEAVING_2)
    await _leave_format_2(store)
    await _set_format(store, _PRESENT)
    return True


async def copy(source: Store, target: Store) -> int:
    """The source is only read. Returns how many keys were copied."""
    old_format = await readable_format(source)
    if old_format is None:
        raise UnusableRedis(f"there is no ddz data in the namespace {source.namespace!r} to copy")
    if await stored_format(target) not in (None, COPYING):
        raise UnusableRedis(
            f"the target already holds ddz data in the namespace {target.namespace!r}; "
            "name an empty one"
        )
    await wait_until_unused(source)
    in_use = await raw.shards_in_use(source)
    slots = [(source, target), *((shard, target.shard(shard.number)) for shard in in_use)]
    await _set_format(target, COPYING)
    copied = 0
    for old, new in slots:
        copied += await _copy_slot(old, new)
    if old_format in _FORMAT_1:
        await _leave_format_1(target)
    if old_format != _PRESENT:
        await _leave_format_2(target)
    for _, new in slots:
        await health.tick(new)  # It waits for the replicas.
    await _set_format(target, _PRESENT)
    return copied


async def _leave_format_1(store: Store) -> None:
    async for names in raw.scan_names(store, format_1.TABLES):
        await format_1.convert_tables(store, names)
        await raw.delete(store, names)
    await raw.delete(store, format_1.DROPPED)
    [count] = await raw.send(store, [("ZCARD", await store.prefix() + "seatings")])
    await raw.write_entries(store, [Entry.of_hash("shards", {"tables:0": str(count)})])


async def _leave_format_2(store: Store) -> None:
    for step in to_format_3.STEPS:
        await step(store)
    for shard in await raw.shards_in_use(store):
        await health.tick(shard)  # It waits for the replicas.


async def _copy_slot(old: Slot, new: Slot) -> int:
    # What an earlier attempt left may have been deleted from the source since.
    async for names in raw.scan_names(new):
        await raw.delete(new, [name for name in names if name != "format"])
    copied = 0
    async for names in raw.scan_names(old):
        entries = await raw.read_entries(old, [name for name in names if name != "format"])
        await raw.write_entries(new, entries.values())
        copied += len(entries)
    return copied


async def readable_format(store: Store) -> str | None:
    """Refuses data from a later release, and half a copy or restore."""
    found = await stored_format(store)
    if found and found not in OLDER_FORMATS and (problem := format_problem(found)):
        raise UnusableRedis(problem)
    return found


async def wait_until_unused(store: Store) -> None:
    """What a running service wrote meanwhile would be lost."""

    async def signs_of_life() -> list[list[str]]:
        entries = await raw.read_entries(store, ["health", "gateways", "shards"])
        return [sorted(entry.items) for entry in entries.values()]

    latest = await signs_of_life()
    for _ in range(round(_STOPPING_SECONDS / _QUIET_SECONDS)):
        await asyncio.sleep(_QUIET_SECONDS)
        before, latest = latest, await signs_of_life()
        if latest == before:
            return
    raise UnusableRedis("ddz's services are still at work on this Redis; stop them all first")


async def _set_format(store: Store, stored: str) -> None:
    await raw.write_entries(store, [Entry("format", "string", [stored])], adding=True)
    await health.tick(store)  # It waits for the replicas.
