"""Stores tournaments that have ended."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history.bulk import put
from ddz_history.schema import pack_record, places, tournaments


class Placed(NamedTuple):
    player: str
    rank: int
    score: float


class EndedTournament(NamedTuple):
    id: str
    name: str
    scoring: str
    ended_at: int
    entrants: int
    # Whether any game was begun.
    has_games: bool
    # Both are JSON: its head alone, for lists; and all of it.
    head: str
    book: str


async def store(sql: AsyncConnection, ended: EndedTournament, placed: Sequence[Placed]) -> None:
    """Storing it again changes nothing."""
    await put(sql, tournaments, [ended._asdict() | {"book": pack_record(ended.book)}])
    await put(sql, places, [one._asdict() | {"tournament": ended.id} for one in placed])


async def prune_unplayed(sql: AsyncConnection, before: int, most: int) -> int:
    """Anybody can make one and call it off, so those do not stay."""
    old = select(tournaments.c.id).where(~tournaments.c.has_games, tournaments.c.ended_at < before)
    gone = await sql.execute(delete(tournaments).where(tournaments.c.id.in_(old.limit(most))))
    return gone.rowcount
