"""What the database holds, for `ddz check` to compare with what Redis knows."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history import schema
from ddz_history.bulk import is_among


async def count_games_for_chips(sql: AsyncConnection, players: Collection[str]) -> dict[str, int]:
    """Of each of them who has played. Pruning old games does not lower it."""
    totals = schema.players.c
    counts = select(totals.id, totals.landlord_games + totals.peasant_games)
    rows = await sql.execute(counts.where(is_among(sql, totals.id, players)))
    return {row[0]: row[1] for row in rows}
