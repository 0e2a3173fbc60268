"""Whole keys, read and written with plain commands, which work between releases of Redis."""

from collections.abc import AsyncIterator, Callable, Iterable
from itertools import chain
from typing import Any, NamedTuple

from ddz_store.links.primary import Command
from ddz_store.policy import KEYS_A_PAGE
from ddz_store.store import Shard, Slot, Store

_SCANS = {"hash": "HSCAN", "set": "SSCAN", "zset": "ZSCAN"}
_WRITE = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}
# Even, so that no pair is split.
_ITEMS_A_COMMAND = 1_000
# The time to live of a key that does not exist.
ABSENT = -2


class Entry(NamedTuple):
    # The key without its prefix.
    name: str
    kind: str
    # As the command that writes it takes them.
    items: list[str]
    # Negative where it does not expire.
    ms_left: int = -1

    @classmethod
    def of_hash(cls, name: str, fields: dict[str, str], ms_left: int = -1) -> "Entry":
        return cls(name, "hash", list(chain.from_iterable(fields.items())), ms_left)

    @property
    def id(self) -> str:
        return self.name.partition(":")[2]

    @property
    def fields(self) -> dict[str, str]:
        """Empty unless it is a hash."""
        pairs = zip(self.items[::2], self.items[1::2], strict=True) if self.kind == "hash" else ()
        return dict(pairs)


class Part(NamedTuple):
    """As much of a key as one command reads."""

    entry: Entry
    # Where the key's next part begins; 0 after the last.
    cursor: int


async def shards_in_use(store: Store) -> list[Shard]:
    [in_use] = await send(store, [("HGET", await store.prefix() + "shards", "in_use")])
    return [store.shard(number) for number in range(int(in_use or 1))]


async def scan_names(slot: Slot, beginning: str = "") -> AsyncIterator[list[str]]:
    """Pages of the slot's keys. One may come twice."""
    connection, prefix, cursor = await slot.connection(), await slot.prefix(), "0"
    while True:
        pattern = f"{prefix}{beginning}*"
        cursor, keys = await connection.ask("SCAN", cursor, "MATCH", pattern, "COUNT", KEYS_A_PAGE)
        names = (key.removeprefix(prefix) for key in keys)
        # On one Redis, home's prefix is also the start of every shard's.
        yield [name for name in names if not name.startswith(("{", "fence:"))]
        if cursor == "0":
            return


async def scan_entries(slot: Slot, beginning: str) -> AsyncIterator[list[Entry]]:
    """Pages of the keys whose names begin so, with what they hold. One may come twice."""
    async for names in scan_names(slot, beginning):
        yield list((await read_entries(slot, names)).values())


async def read_entries(slot: Slot, names: Iterable[str]) -> dict[str, Entry]:
    """Of those that exist."""
    entries = {}
    for entry, cursor in await first_parts(slot, list(names)):
        while cursor:
            part, cursor = await next_part(slot, entry, cursor)
            entry.items.extend(part.items)
        entries[entry.name] = entry
    return entries


async def first_parts(slot: Slot, names: list[str]) -> list[Part]:
    """Of those that exist."""
    prefix = await slot.prefix()
    kinds = await send(slot, [("TYPE", prefix + name) for name in names])
    found = [Entry(name, kind, []) for name, kind in zip(names, kinds, strict=True)]
    parts = await _read_parts(slot, [Part(one, 0) for one in found if one.kind != "none"])
    return [one for one in parts if one.entry.ms_left != ABSENT]  # It may have expired meanwhile.


async def next_part(slot: Slot, entry: Entry, cursor: int) -> Part:
    return (await _read_parts(slot, [Part(entry, cursor)]))[0]


async def add_for_each(slot: Slot, kind: str, added: Callable[[Entry], Iterable[Entry]]) -> None:
    """Writes what `added` gives for each hash of this kind, beside what those keys hold."""
    async for page in scan_entries(slot, kind):
        entries = [entry for stored in page if stored.fields for entry in added(stored)]
        await write_entries(slot, entries, adding=True)


async def write_entries(slot: Slot, entries: Iterable[Entry], adding: bool = False) -> None:
    """In place of what their keys hold; or, with `adding`, beside it."""
    prefix = await slot.prefix()
    commands: list[Command] = []
    for entry in entries:
        key = prefix + entry.name
        commands += [] if adding else [("DEL", key)]
        for start in range(0, len(entry.items), _ITEMS_A_COMMAND):
            commands.append((_WRITE[entry.kind], key, *entry.items[start:][:_ITEMS_A_COMMAND]))
        commands += [("PEXPIRE", key, entry.ms_left)] if entry.ms_left >= 0 else []
    await send(slot, commands)


async def delete(slot: Slot, names: Iterable[str]) -> None:
    prefix = await slot.prefix()
    await send(slot, [("UNLINK", prefix + name) for name in names])


async def send(slot: Slot, commands: list[Command]) -> list[Any]:
    return await (await slot.connection()).ask_all(commands) if commands else []


async def _read_parts(slot: Slot, wanted: list[Part]) -> list[Part]:
    prefix = await slot.prefix()
    commands: list[Command] = []
    for (name, kind, _, _), cursor in wanted:
        commands += [_reading(prefix + name, kind, cursor), ("PTTL", prefix + name)]
    replies, parts = await send(slot, commands), []
    for (entry, cursor), reply, ms_left in zip(wanted, replies[::2], replies[1::2], strict=True):
        items, next_cursor = _items_of(entry.kind, reply, cursor)
        parts.append(Part(entry._replace(items=items, ms_left=ms_left), next_cursor))
    return parts


def _reading(key: str, kind: str, cursor: int) -> Command:
    if kind == "string":
        return ("GET", key)
    if kind == "list":
        return ("LRANGE", key, cursor, cursor + _ITEMS_A_COMMAND - 1)
    if kind not in _SCANS:
        raise NotImplementedError(f"{key} is a {kind}, which ddz cannot copy")
    return (_SCANS[kind], key, str(cursor), "COUNT", _ITEMS_A_COMMAND)


def _items_of(kind: str, reply: Any, cursor: int) -> tuple[list[str], int]:
    """As the command that writes them takes them, and where the next part begins."""
    if kind == "string":
        return [reply], 0
    if kind == "list":
        return reply, cursor + _ITEMS_A_COMMAND if len(reply) == _ITEMS_A_COMMAND else 0
    next_cursor, items = reply
    if kind == "zset":
        items[::2], items[1::2] = items[1::2], items[::2]
    return items, int(next_cursor)
