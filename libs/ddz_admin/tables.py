"""The live tables, oldest first, a page at a time."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from ddz_admin.looking import Found, progress_of
from ddz_admin.names import is_part_of
from ddz_protocol.internal.commands import shard_of
from ddz_store import Store
from ddz_store.home import seatings
from ddz_store.home.seatings import Seating
from ddz_store.home.support import searches
from ddz_store.shard import checks

# A timer wakes a table within a second of its time, even where another has died holding it.
_STUCK_MS = 5_000
_TABLES_AT_ONCE = 64


@dataclass(frozen=True)
class TableFilter:
    room: str | None = None
    # An id, or part of a name.
    player: str | None = None
    shard: int | None = None
    phase: str | None = None
    stuck: bool = False

    def takes_seating(self, table: str, seating: Seating) -> bool:
        who = self.player
        has_player = not who or any(
            who == seat.player or is_part_of(who, seat.name) for seat in seating.seats
        )
        in_room = self.room in (None, seating.room)
        return has_player and in_room and self.shard in (None, shard_of(table))

    def takes_progress(self, row: Found) -> bool:
        is_stuck = row["phase"] in ("corrupt", "lost") or (row["ms_left"] or 0) < -_STUCK_MS
        return self.phase in (None, row["phase"]) and (is_stuck or not self.stuck)


async def list_tables(store: Store, wanted: TableFilter, count: int, after: str = "") -> Found:
    live = await _live_tables(store)
    page: list[Found] = []
    async for row in _rows(store, [table for table in live if table > after], wanted):
        if len(page) == count:
            return {"live": len(live), "tables": page, "next": page[-1]["table"]}
        page.append(row)
    return {"live": len(live), "tables": page, "next": None}


async def _live_tables(store: Store) -> list[str]:
    tables: set[str] = set()
    cursor = None
    while cursor != "0":
        page = await searches.scan_tables(store, cursor or "0")
        cursor = page.cursor
        tables.update(page.tables)
    return sorted(tables)


async def _rows(store: Store, tables: list[str], wanted: TableFilter) -> AsyncIterator[Found]:
    for start in range(0, len(tables), _TABLES_AT_ONCE):
        some = tables[start : start + _TABLES_AT_ONCE]
        found = await seatings.read(store, some)
        reading = [
            _row(store, table, seating)
            for table, seating in zip(some, found, strict=True)
            if isinstance(seating, Seating) and wanted.takes_seating(table, seating)
        ]
        for row in filter(wanted.takes_progress, await asyncio.gather(*reading)):
            yield row


async def _row(store: Store, table: str, seating: Seating) -> Found:
    shard = shard_of(table)
    live = await checks.inspect_table(store.shard(shard), table)
    progress = progress_of(live) if live else {"phase": "lost" if seating.copied else "not dealt"}
    return {
        "table": table,
        "room": seating.room,
        "shard": shard,
        **{field: progress.get(field) for field in ("phase", "turn", "ms_left")},
        "names": [seat.name for seat in seating.seats],
        "players": [seat.player for seat in seating.seats],
    }
