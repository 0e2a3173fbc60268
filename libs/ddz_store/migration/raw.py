"""Whole keys, read and written with plain commands, which work between releases of Redis."""

from collections.abc import AsyncIterator, Iterable
from itertools import chain
from typing import Any, NamedTuple

from ddz_store.links.primary import Command
from ddz_store.policy import KEYS_A_PAGE
from ddz_store.store import Shard, Slot, Store

_READ = {
    "string": ("GET",),
    "hash": ("HGETALL",),
    "list": ("LRANGE", 0, -1),
    "set": ("SMEMBERS",),
    "zset": ("ZRANGE", 0, -1, "WITHSCORES"),
}
_WRITE = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}
# Even, so that no pair is split.
_ITEMS_A_COMMAND = 1_000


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
    def fields(self) -> dict[str, str]:
        """Empty unless it is a hash."""
        pairs = zip(self.items[::2], self.items[1::2], strict=True) if self.kind == "hash" else ()
        return dict(pairs)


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
    prefix, names = await slot.prefix(), list(names)
    kinds = await send(slot, [("TYPE", prefix + name) for name in names])
    found = [(name, kind) for name, kind in zip(names, kinds, strict=True) if kind in _READ]
    values = await send(slot, [(_READ[k][0], prefix + name, *_READ[k][1:]) for name, k in found])
    lives = await send(slot, [("PTTL", prefix + name) for name, _ in found])
    return {
        name: Entry(name, kind, _as_written(kind, value), ms_left)
        for (name, kind), value, ms_left in zip(found, values, lives, strict=True)
        if value not in (None, []) and ms_left != -2  # It may have expired meanwhile.
    }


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
    await send(slot, [("DEL", prefix + name) for name in names])


async def send(slot: Slot, commands: list[Command]) -> list[Any]:
    return await (await slot.connection()).ask_all(commands) if commands else []


def _as_written(kind: str, value: Any) -> list[str]:
    if kind == "zset":
        return list(chain.from_iterable(zip(value[1::2], value[::2], strict=True)))
    return [value] if kind == "string" else list(value)
