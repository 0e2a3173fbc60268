"""Removes deleted accounts: their rows, and their names in the records that others keep."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history.bulk import is_among
from ddz_history.schema import (
    daily_ratings,
    games,
    pack_record,
    places,
    players,
    seats,
    unpack_record,
)
from ddz_protocol.kept_records import without_names


async def forget(sql: AsyncConnection, deleted: Collection[str], most_games: int) -> bool:
    """Returns whether it is done. If not, call it again, in another transaction."""
    if not deleted:
        return True
    theirs = select(*seats.c["player", "game", "seat"]).where(
        is_among(sql, seats.c.player, deleted)
    )
    taken = (await sql.execute(theirs.limit(most_games))).all()
    if taken:
        by_game = defaultdict(list)
        for row in taken:
            by_game[row.game].append(row.seat)
        await _remove_names(sql, by_game)
        await sql.execute(
            delete(seats).where(
                seats.c.player == bindparam("who"), seats.c.game == bindparam("id")
            ),
            [{"who": row.player, "id": row.game} for row in taken],
        )
    for owner in (players.c.id, daily_ratings.c.player, places.c.player):
        await sql.execute(delete(owner.table).where(is_among(sql, owner, deleted)))
    return len(taken) < most_games


async def _remove_names(sql: AsyncConnection, seats_by_game: dict[str, list[int]]) -> None:
    stored = select(*games.c["id", "record"]).where(is_among(sql, games.c.id, seats_by_game))
    changes = [
        {
            "game": game,
            "new": pack_record(without_names(unpack_record(record), seats_by_game[game])),
        }
        for game, record in await sql.execute(stored)
    ]
    if changes:
        rewrite = update(games).where(games.c.id == bindparam("game"))
        await sql.execute(rewrite.values(record=bindparam("new")), changes)
