"""The games that the lobby offers to watch: who sits there from home, who watches from shards."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from msgspec.json import decode
from pydantic import BaseModel

from ddz_engine import ModeName
from ddz_protocol.internal.commands import Terms, shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_runtime.process.service import Context
from ddz_store import Shard
from ddz_store.home.seatings import Seating
from ddz_store.home.watching import listing
from ddz_store.shard import readings

_TABLES_LISTED = 30
_SHARD_ANSWER_SECONDS = 1


class ListedSeat(BaseModel):
    name: str
    avatar: int
    bot: bool


class ListedTable(BaseModel):
    table: str
    room: str
    mode: ModeName
    watchers: int
    seats: list[ListedSeat]


class LiveTables(BaseModel):
    tables: list[ListedTable]


async def list_live_tables(context: Context) -> LiveTables:
    if not context.settings.watchers_per_table:
        return LiveTables(tables=[])
    store = context.store
    newest = await listing.list_newest(store, _TABLES_LISTED)
    by_shard = defaultdict(list)
    for game in newest:
        by_shard[shard_of(game.table)].append(game.table)
    watchers: dict[str, int] = {}
    counting = (_count_watchers(store.shard(number), ids) for number, ids in by_shard.items())
    for counts in await asyncio.gather(*counting):
        watchers |= counts
    tables = []
    for game in newest:
        if game.table in watchers:
            with suppress(*UNREADABLE):  # One damaged seating must not hide the rest.
                tables.append(_listed(game.table, game.seating, watchers[game.table]))
    return LiveTables(tables=sorted(tables, key=lambda table: -table.watchers))


async def _count_watchers(shard: Shard, tables: list[str]) -> dict[str, int]:
    """It leaves out what could not be watched: a damaged table, or all of a shard that is away."""
    try:
        async with asyncio.timeout(_SHARD_ANSWER_SECONDS):
            found = await readings.read(shard, [readings.Query(id=table) for table in tables])
    except (Unavailable, TimeoutError):
        return {}
    by_table = zip(tables, found, strict=True)
    return {table: one.watchers for table, one in by_table if isinstance(one, readings.Reading)}


def _listed(table: str, seating: Seating, watchers: int) -> ListedTable:
    seats = [
        ListedSeat(name=seat.shown_name(number), avatar=seat.avatar, bot=not seat.name)
        for number, seat in enumerate(seating.seats)
    ]
    mode = decode(seating.terms, type=Terms).mode
    return ListedTable(table=table, room=seating.room, mode=mode, watchers=watchers, seats=seats)
