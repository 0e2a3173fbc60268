"""What an operator's actions do to ratings. Each runs inside `Database.writing`.

Applying them all again, in their order, changes nothing.
"""

from datetime import tzinfo

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history.bulk import put
from ddz_history.schema import daily_ratings, games, players, seats
from ddz_history.tally import PlayerTotals

_UNRATED = update(seats).values(rating=None, rating_change=None)


async def apply(sql: AsyncConnection, action: str, subject: str, at: int, zone: tzinfo) -> None:
    if action == "refund":
        await _refund(sql, subject, zone)
    else:
        await {"ban": _ban, "unban": _unban, "clear": _clear}[action](sql, subject, at)


async def _ban(sql: AsyncConnection, player: str, at: int) -> None:
    # A player with no row gets one, since their first game may still be under way.
    totals = await _totals(sql, player) or PlayerTotals(player)
    totals.banned_at = at
    await put(sql, players, [vars(totals)])


async def _unban(sql: AsyncConnection, player: str, _at: int) -> None:
    await sql.execute(update(players).where(players.c.id == player).values(banned_at=0))


async def _clear(sql: AsyncConnection, player: str, at: int) -> None:
    """The player's rating starts again, as a newcomer's does."""
    totals = await _totals(sql, player) or PlayerTotals(player)
    if totals.cleared_at >= at:
        return
    totals.clear_rating(at)
    await put(sql, players, [vars(totals)])
    await sql.execute(_UNRATED.where(seats.c.player == player))
    await sql.execute(delete(daily_ratings).where(daily_ratings.c.player == player))


async def _refund(sql: AsyncConnection, table: str, zone: tzinfo) -> None:
    """Takes back what the game did to each rating. Later games keep their own changes."""
    game = (await sql.execute(select(games).where(games.c.id == table))).mappings().first()
    if game is None:
        return
    for seat in range(3):
        player = game[f"player_{seat}"]
        is_theirs = seats.c.player == player, seats.c.game == table
        change = await sql.scalar(select(seats.c.rating_change).where(*is_theirs))
        if change is not None and (totals := await _totals(sql, player)):
            totals.take_back(change, game[f"delta_{seat}"] > 0, game["finished_at"], zone)
            await put(sql, players, [vars(totals)])
            await sql.execute(_UNRATED.where(*is_theirs))
    await sql.execute(update(games).where(games.c.id == table).values(is_rated=False))


async def _totals(sql: AsyncConnection, player: str) -> PlayerTotals | None:
    row = (await sql.execute(select(players).where(players.c.id == player))).first()
    return PlayerTotals(**row._asdict()) if row else None
