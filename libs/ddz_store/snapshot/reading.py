"""Reads every key of home as it was at one instant, in pages of a bounded size."""

from collections.abc import AsyncIterator
from secrets import token_hex
from typing import NamedTuple

from ddz_store.calls import lua_call, not_durable
from ddz_store.migration import raw
from ddz_store.migration.raw import ABSENT, Entry
from ddz_store.proofs import SECRET_FIELDS
from ddz_store.scripts import LEAST_FORMAT
from ddz_store.store import Store

# If the reader is killed, scripts go on copying for this long.
LEASE_SECONDS = 20
# How the names begin that are in no snapshot: the shards' keys, which hold live tables; counts of
# processes' calls; snapshots' own; a migration's word to older services; and the records of a
# duplicate deal that is still on. Every other key is in it, but for the format's number and the
# secrets of deals.
LEFT_OUT = ("{", "fence:", "snapshot", LEAST_FORMAT, "withheld:")


class SnapshotLost(Exception):
    """Redis no longer has what the snapshot needs. A new one may succeed."""


class Page(NamedTuple):
    entries: list[Entry]
    # Whether these add to the same keys of the page before. Otherwise each replaces its key.
    continues: bool = False


@lua_call
@not_durable
async def _begin(store: Store, *, snapshot: str, lease_ms: int) -> bool: ...


@lua_call
@not_durable
async def _renew(store: Store, *, snapshot: str, lease_ms: int) -> bool: ...


@lua_call
@not_durable
async def _set_aside(store: Store, name: str) -> None:
    """Copies the key, as if it were about to change."""


@lua_call
@not_durable
async def _stop_copying(store: Store, snapshot: str) -> bool:
    """False if the lease had run out, so that changes may have gone uncopied."""


class Snapshot:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._id = token_hex(8)
        # A hash with each changed key's time to live. A key's copy has this name, then its own.
        self._changed = f"snapshot:{self._id}"

    async def begin(self) -> bool:
        """This is the instant. False while another snapshot is being read."""
        return await _begin(self._store, snapshot=self._id, lease_ms=LEASE_SECONDS * 1000)

    async def pages(self) -> AsyncIterator[Page]:
        """A key may come twice, with the same value."""
        async for names in raw.scan_names(self._store):
            if entries := await self._read_unchanged(list(filter(_is_kept, names))):
                yield Page(list(map(_without_secrets, entries)))
            if not await _renew(self._store, snapshot=self._id, lease_ms=LEASE_SECONDS * 1000):
                raise SnapshotLost
        if not await _stop_copying(self._store, snapshot=self._id):
            raise SnapshotLost
        async for lives in self._changed_keys():
            async for page in self._read_copies(lives):
                yield page

    async def end(self) -> None:
        await _stop_copying(self._store, snapshot=self._id)
        async for lives in self._changed_keys():
            await raw.delete(self._store, [f"{self._changed}:{name}" for name in lives])
        await raw.delete(self._store, [self._changed])

    async def _read_unchanged(self, names: list[str]) -> list[Entry]:
        parts = await raw.first_parts(self._store, names)
        if not parts:
            return []
        for entry, cursor in parts:
            if cursor:  # Too large for one reading, so it is read from a copy that stands still.
                await _set_aside(self._store, name=entry.name)
        # Asked after the reading: a key that has no copy now had not changed then.
        changed = await self._store.prefix() + self._changed
        [lives] = await raw.send(self._store, [("HMGET", changed, *(e.name for e, _ in parts))])
        return [part.entry for part, life in zip(parts, lives, strict=True) if life is None]

    async def _read_copies(self, lives: dict[str, int]) -> AsyncIterator[Page]:
        originals = {
            f"{self._changed}:{name}": name
            for name, life in lives.items()
            if life != ABSENT and _is_kept(name)
        }

        def original(copy: Entry) -> Entry:
            name = originals[copy.name]
            return _without_secrets(Entry(name, copy.kind, copy.items, lives[name]))

        parts = await raw.first_parts(self._store, list(originals))
        if len(parts) < len(originals):
            raise SnapshotLost
        yield Page([original(entry) for entry, _ in parts])
        for entry, cursor in parts:
            while cursor:
                part, cursor = await raw.next_part(self._store, entry, cursor)
                if part.ms_left == ABSENT:
                    raise SnapshotLost
                yield Page([original(part)], continues=True)

    async def _changed_keys(self) -> AsyncIterator[dict[str, int]]:
        changed, cursor = Entry(self._changed, "hash", []), 0
        while True:
            part, cursor = await raw.next_part(self._store, changed, cursor)
            yield {name: int(life) for name, life in part.fields.items()}
            if not cursor:
                return


def _is_kept(name: str) -> bool:
    return name != "format" and not name.startswith(LEFT_OUT)


def _without_secrets(entry: Entry) -> Entry:
    """They would show cards to come. After a restore, they would be used again once revealed."""
    secret = SECRET_FIELDS.get(entry.name[: entry.name.find(":") + 1])
    if not secret or entry.kind != "hash":
        return entry
    kept = {field: value for field, value in entry.fields.items() if field not in secret}
    return Entry.of_hash(entry.name, kept, entry.ms_left)
