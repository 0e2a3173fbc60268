"""Finished games for people to study, read a page at a time so that any number fits in memory."""

import hmac
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.json import decode, encode
from sqlalchemy import Executable, select, tuple_

from ddz_history.database import Database
from ddz_history.schema import games, progress, unpack_record

PAGE = 500
_SECONDS_FOR_A_PAGE = 600
_PLAYERS = games.c["player_0", "player_1", "player_2"]


@dataclass(frozen=True)
class Selection:
    """Which games are wanted. Times are milliseconds since 1970; no rooms or modes means all."""

    since: int = 0
    before: int | None = None
    rooms: Collection[str] = ()
    modes: Collection[str] = ()
    people_only: bool = False

    def takes(self, record: dict[str, Any]) -> bool:
        # The first release's records name no mode.
        room, mode = record["room"], record.get("mode", "classic")
        return (not self.rooms or room in self.rooms) and (not self.modes or mode in self.modes)


async def export_games(
    database: Database, wanted: Selection, with_names: bool = False
) -> AsyncIterator[bytes]:
    """Each record as JSON, oldest first. It keeps any field that this release does not know."""
    [(key,)] = await _rows(database, select(progress.c.database))
    order = games.c["finished_at", "id"]
    query = select(*order, games.c.record, *_PLAYERS).order_by(*order).limit(PAGE)
    if wanted.before is not None:
        query = query.where(games.c.finished_at < wanted.before)
    if wanted.people_only:
        query = query.where(*[player != "" for player in _PLAYERS])

    last = wanted.since, ""
    # The first condition adds nothing to the second, but lets the database use its index.
    while page := await _rows(
        database, query.where(games.c.finished_at >= last[0], tuple_(*order) > last)
    ):
        for _, _, stored, *players in page:
            record = decode(unpack_record(stored))
            if wanted.takes(record):
                yield encode(record if with_names else _disguised(record, players, key))
        last = page[-1].finished_at, page[-1].id


async def _rows(database: Database, query: Executable) -> Sequence[Any]:
    return (await database.read(lambda sql: sql.execute(query), _SECONDS_FOR_A_PAGE)).all()


def _disguised(record: dict[str, Any], players: list[str], key: str) -> dict[str, Any]:
    """The table's id goes too, because `/api/games` gives the names to anybody who has it."""
    seats = [
        seat if seat["bot"] else seat | {"name": _pseudonym("player", player, key), "avatar": 0}
        for seat, player in zip(record.get("seats", ()), players, strict=False)
    ]
    if deal := record.get("tournament"):  # Its page names the people at each table.
        record["tournament"] = deal | {"id": _pseudonym("tournament", deal["id"], key)}
    return record | {"table": _pseudonym("game", record["table"], key), "seats": seats}


def _pseudonym(kind: str, real_id: str, key: str) -> str:
    """Players' ids are public, so a hash without a key could be matched with them."""
    return f"{kind}-{hmac.digest(key.encode(), real_id.encode(), 'sha256')[:8].hex()}"
