"""Puts a snapshot's pages in place of all that a store holds. It works on any stored format."""

from ddz_store import health
from ddz_store.calls import lua_call, not_durable
from ddz_store.migration import raw
from ddz_store.migration.raw import Entry
from ddz_store.preflight import RESTORING
from ddz_store.snapshot.reading import Page
from ddz_store.store import Slot, Store

# With `appendfsync always`, a slow disk would not take a whole page within a call's time.
_ENTRIES_A_CALL = 100


@lua_call
@not_durable
async def _mark(store: Store, format: str | None) -> None: ...


async def holds_data(store: Store) -> bool:
    async for names in raw.scan_names(store):
        if names:
            return True
    return False


async def begin(store: Store) -> None:
    """From here until `finish`, no release starts on the store."""
    await _mark(store, format=RESTORING)


async def empty(store: Store) -> None:
    # The shards go first, because only home knows how many there are.
    slots: list[Slot] = [*await raw.shards_in_use(store), store]
    for slot in slots:
        async for names in raw.scan_names(slot):
            await raw.delete(slot, [name for name in names if name != "format"])


async def write(store: Store, page: Page) -> None:
    for start in range(0, len(page.entries), _ENTRIES_A_CALL):
        entries = page.entries[start : start + _ENTRIES_A_CALL]
        await raw.write_entries(store, entries, adding=page.continues)


async def finish(store: Store, stored_format: str | None) -> None:
    await raw.add_for_each(store, "seating:", _called_off)
    await _empty_queues(store)
    await _wake_tournaments(store)
    await _mark(store, format=stored_format)
    await health.tick(store)  # It waits for the replicas.


def _called_off(seating: Entry) -> list[Entry]:
    """Its table was not saved. A timer wakes it at once, and it is settled as aborted."""
    due = Entry("seatings", "zset", ["0", seating.id])
    return [Entry.of_hash(seating.name, {"called_off": "1"}), due]


async def _wake_tournaments(store: Store) -> None:
    """Their secrets were not saved. Matchmaking gives an open one another, and ends the rest."""
    async for listed in raw.scan_entries(store, "due-tournaments"):
        for entry in listed:
            entry.items[::2] = ["0"] * (len(entry.items) // 2)
        await raw.write_entries(store, listed)


async def _empty_queues(store: Store) -> None:
    """Those who were waiting have long gone, and must not be seated to play for their chips."""
    prefix = await store.prefix()
    async for queues in raw.scan_entries(store, "queue:"):
        waiting = [player for queue in queues for player in queue.items[1::2]]
        await raw.send(store, [("HDEL", f"{prefix}player:{player}", "room") for player in waiting])
        await raw.delete(store, [queue.name for queue in queues])
    await raw.delete(store, ["ready-parties"])
