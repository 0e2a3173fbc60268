"""All that changes the database. Each function runs inside `Database.writing`."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import UTC, tzinfo
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, delete, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history import schema
from ddz_history.bulk import is_among, put
from ddz_history.periods import day_of
from ddz_history.rating import LandlordEdge
from ddz_history.tally import DayTotals, FinishedGame, PlayerTotals, Tally
from ddz_protocol.kept_records import is_solo_practice, without_names

DAYS_OF_RATINGS = 365
_PLAYER_COLUMNS = [schema.players.c[field.name] for field in fields(PlayerTotals)]


class Progress(NamedTuple):
    database: str
    # How many have been stored. Redis remembers it, and so can tell a restored database.
    batches: int
    pruned_before: int


async def read_progress(sql: AsyncConnection) -> Progress:
    return Progress(*(await sql.execute(select(schema.progress))).one())


async def store_batch(
    sql: AsyncConnection, games: Sequence[FinishedGame], zone: tzinfo = UTC
) -> int:
    """Stores the games in order, with their effect on all totals. Returns how many were new.

    One that is here already, or that may have been and was pruned, changes nothing.
    """
    counted = update(schema.progress).values(batches=schema.progress.c.batches + 1)
    pruned_before = await sql.scalar(counted.returning(schema.progress.c.pruned_before)) or 0
    by_id = {game.record.table: game for game in games if game.record.finished_at >= pruned_before}
    game_id = schema.games.c.id
    for known in await sql.scalars(select(game_id).where(is_among(sql, game_id, by_id))):
        del by_id[known]
    if by_id:
        await _store_new(sql, list(by_id.values()), zone)
    return len(by_id)


async def prune_games(sql: AsyncConnection, before: int, most: int) -> int:
    """Removes the oldest that finished before then, and returns how many. Totals stay."""
    if not (old := await _remove_oldest(sql, [schema.games.c.finished_at < before], most)):
        return 0
    # Not `before`, which a clock that was wrong for a moment could put in the future.
    reached = old[-1].finished_at + 1
    is_earlier = schema.progress.c.pruned_before < reached
    await sql.execute(update(schema.progress).where(is_earlier).values(pruned_before=reached))
    return len(old)


async def prune_practice(sql: AsyncConnection, before: int, most: int) -> int:
    conditions = [schema.games.c.finished_at < before, schema.IS_PRACTICE]
    return len(await _remove_oldest(sql, conditions, most))


async def prune_daily_ratings(sql: AsyncConnection, now: int, most: int) -> int:
    ratings = schema.daily_ratings
    old = select(*ratings.c["player", "day"]).where(ratings.c.day <= day_of(now) - DAYS_OF_RATINGS)
    is_old = tuple_(ratings.c.player, ratings.c.day).in_(old.order_by(ratings.c.day).limit(most))
    return (await sql.execute(delete(ratings).where(is_old))).rowcount


async def _remove_oldest(
    sql: AsyncConnection, conditions: Sequence[Any], most: int
) -> Sequence[Row[Any]]:
    games, seats = schema.games.c, schema.seats.c
    oldest = select(*games["id", "finished_at", "player_0", "player_1", "player_2"])
    oldest = oldest.where(*conditions).order_by(games.finished_at).limit(most)
    if not (old := (await sql.execute(oldest)).all()):
        return []
    await sql.execute(
        delete(schema.seats).where(seats.player == bindparam("who"), seats.game == bindparam("id")),
        [{"who": player, "id": game} for game, _, *players in old for player in players],
    )
    await sql.execute(delete(schema.games).where(is_among(sql, games.id, [row.id for row in old])))
    return old


async def _store_new(sql: AsyncConnection, games: Sequence[FinishedGame], zone: tzinfo) -> None:
    tally = await _stored_tally(sql, games, zone)
    for game in games:
        tally.add(game)
    await put(sql, schema.games, list(map(_game_row, games)))
    for table, rows in (
        (schema.seats, tally.seats),
        (schema.players, tally.players.values()),
        (schema.daily_ratings, tally.daily_ratings.values()),
        (schema.days, tally.days.values()),
        (schema.landlord_edges, tally.edges.values()),
    ):
        await put(sql, table, list(map(vars, rows)))


async def _stored_tally(sql: AsyncConnection, games: Sequence[FinishedGame], zone: tzinfo) -> Tally:
    people = {player for game in games for player in game.accounts.values()}
    dates = {day_of(game.record.finished_at, zone) for game in games}
    is_wanted = is_among(sql, schema.players.c.id, people)
    players = await sql.execute(select(*_PLAYER_COLUMNS).where(is_wanted))
    days = await sql.execute(select(schema.days).where(schema.days.c.day.in_(dates)))
    edges = await sql.execute(select(schema.landlord_edges))
    return Tally(
        players={row[0]: PlayerTotals(*row) for row in players},
        days={row.day: DayTotals(**row._asdict()) for row in days},
        edges={row.mode: LandlordEdge(**row._asdict()) for row in edges},
        zone=zone,
    )


def _game_row(game: FinishedGame) -> dict[str, Any]:
    record, text = game.record, game.text
    if game.deleted:
        text = without_names(text, map(game.players.index, game.deleted))
    return {
        "id": record.table,
        "finished_at": record.finished_at,
        "is_rated": game.is_rated,
        "landlord": record.landlord,
        "record": schema.pack_record(text),
        "is_practice": is_solo_practice(record),
        **{f"player_{seat}": player for seat, player in enumerate(game.players)},
        **{f"delta_{seat}": delta for seat, delta in enumerate(record.deltas)},
    }
