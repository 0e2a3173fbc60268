"""What players and operators are shown. In an outage, any call raises `Unavailable`."""

import re
from collections.abc import Sequence
from datetime import tzinfo
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Executable, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ddz_history import suspects
from ddz_history.database import Database
from ddz_history.rating import FIRST_RATING, NEWCOMER_GAMES
from ddz_history.schema import (
    daily_ratings,
    days,
    games,
    is_ranked,
    places,
    players,
    seats,
    tournaments,
    unpack_record,
)
from ddz_history.tally import DayTotals, PlayerTotals
from ddz_protocol.public.tournaments import Place

_RECENT_RATINGS = 100
_MOST_RANKS = 10_000
# No id holds these, and PostgreSQL takes neither a NUL nor half of a character.
_NOT_ASCII = re.compile(r"[^ -~]")


class ArchivedGame(NamedTuple):
    record: str
    # By seat; a bot's is empty.
    players: list[str]


class OwnGame(NamedTuple):
    table: str
    seat: int
    record: str
    rating_change: int | None


class Leader(NamedTuple):
    id: str
    rating: float
    games: int
    wins: int
    gain: float


class Career(NamedTuple):
    totals: PlayerTotals
    rank: int | None
    # Times and ratings, oldest first.
    ratings: list[tuple[int, int]]
    is_best_win_kept: bool


class History:
    def __init__(
        self, database: Database, patience_seconds: float, ranked_after: int, zone: tzinfo
    ) -> None:
        self.database = database
        self.zone = zone
        self._ranked_after = ranked_after
        self._patience_seconds = patience_seconds

    async def find_game(self, table: str) -> ArchivedGame | None:
        wanted = select(*games.c["record", "player_0", "player_1", "player_2"])
        for record, *seated in await self._rows(wanted.where(games.c.id == _as_id(table))):
            return ArchivedGame(unpack_record(record), seated)
        return None

    async def list_games(self, player: str, before: str, most: int) -> list[OwnGame]:
        """Newest first; with `before`, only those older than that table."""
        record = select(games.c.record).where(games.c.id == seats.c.game).scalar_subquery()
        page = select(seats.c.game, seats.c.seat, record, seats.c.rating_change)
        page = page.where(seats.c.player == player, seats.c.game < (_as_id(before) or "~"))
        rows = await self._rows(page.order_by(seats.c.game.desc()).limit(most))
        return [
            OwnGame(game, seat, unpack_record(data), change) for game, seat, data, change in rows
        ]

    async def list_leaders(self, most: int, week: int | None = None) -> list[Leader]:
        """By rating; or by what they gained in that week, which must be the present one."""
        player = players.c
        if week is None:
            shown = *player["rated_games", "rated_wins"], player.rating - FIRST_RATING
            is_listed, merit = is_ranked(player.rated_games, self._ranked_after), player.rating
        else:
            shown = (*player["week_games", "week_wins", "week_gain"],)
            is_listed = is_ranked(player.week_games, self._ranked_after) & (player.week == week)
            merit = player.week_gain
        board = select(player.id, player.rating, *shown).where(is_listed)
        rows = await self._rows(board.order_by(merit.desc(), player.id.desc()).limit(most))
        return [Leader(*row) for row in rows]

    async def read_career(self, player: str) -> Career:
        query = partial(_read_career, player, self._ranked_after)
        return await self.database.read(query, self._patience_seconds)

    async def list_days(self, wanted: range) -> list[DayTotals]:
        rows = await self._rows(select(days).where(days.c.day.between(wanted[0], wanted[-1])))
        stored = {row.day: DayTotals(**row._asdict()) for row in rows}
        return [stored.get(day) or DayTotals(day) for day in wanted]

    async def list_suspects(self, since: int, least_games: int, most: int) -> list[suspects.Pair]:
        """The most chips first."""
        pairs = []
        for query in (suspects.one_way_pairs, suspects.fed_by_newcomers):
            rows = await self._rows(query(since, least_games).limit(most))
            pairs += [suspects.Pair(*row) for row in rows]
        return sorted(pairs, key=lambda pair: pair.chips_returned - pair.chips_given)[:most]

    async def list_held_back(self, most: int) -> list[PlayerTotals]:
        """Those who have the games for a rank and lack it, since they beat only newcomers."""
        player = players.c
        held_back = select(players).where(
            player.newcomer_wins >= NEWCOMER_GAMES,
            player.rated_games < self._ranked_after,
            player.landlord_games + player.peasant_games >= self._ranked_after,
            player.banned_at == 0,
        )
        rows = await self._rows(held_back.order_by(player.chips.desc(), player.id).limit(most))
        return [PlayerTotals(**row._asdict()) for row in rows]

    async def find_tournament(self, id: str) -> str | None:
        """Its book, as JSON."""
        for (book,) in await self._rows(select(tournaments.c.book).where(tournaments.c.id == id)):
            return unpack_record(book)
        return None

    async def list_tournaments(self, most: int) -> list[tuple[str, int]]:
        """The heads and counts of entrants of the latest that had games, and of as many others."""
        latest = select(*tournaments.c["head", "entrants"]).order_by(tournaments.c.ended_at.desc())
        found = []
        for has_games in (tournaments.c.has_games, ~tournaments.c.has_games):
            found += [tuple(row) for row in await self._rows(latest.where(has_games).limit(most))]
        return found

    async def list_places(self, player: str, most: int) -> list[Place]:
        """Newest first."""
        of = tournaments.c
        theirs = select(
            *of["id", "name", "scoring", "ended_at"], *places.c["rank", "score"], of.entrants
        )
        theirs = theirs.where(places.c.player == _as_id(player), places.c.tournament == of.id)
        return [
            Place(*row) for row in await self._rows(theirs.order_by(of.ended_at.desc()).limit(most))
        ]

    async def _rows(self, query: Executable) -> Sequence[Any]:
        result = await self.database.read(lambda sql: sql.execute(query), self._patience_seconds)
        return result.all()


async def _read_career(player: str, ranked_after: int, sql: AsyncConnection) -> Career:
    row = (await sql.execute(select(players).where(players.c.id == player))).first()
    if row is None:
        return Career(PlayerTotals(player), None, [], False)
    totals = PlayerTotals(**row._asdict())
    is_kept = await sql.scalar(select(exists().where(games.c.id == totals.best_win_game)))
    rank = await _rank(sql, totals, ranked_after)
    return Career(totals, rank, await _ratings(sql, totals), bool(is_kept))


async def _rank(sql: AsyncConnection, totals: PlayerTotals, ranked_after: int) -> int | None:
    if totals.rated_games < ranked_after or totals.banned_at:
        return None
    # Ratings are shown as whole numbers, and those that look equal share a rank.
    is_ahead = players.c.rating > round(totals.rating) + 0.5
    is_listed = is_ranked(players.c.rated_games, ranked_after)
    ahead = select(players.c.rating).where(is_listed, is_ahead).limit(_MOST_RANKS).subquery()
    count = await sql.scalar(select(func.count()).select_from(ahead)) or 0
    return count + 1 if count < _MOST_RANKS else None


async def _ratings(sql: AsyncConnection, totals: PlayerTotals) -> list[tuple[int, int]]:
    """One for each of the latest games, and before those one for each day."""
    if not totals.rated_games:
        return []
    latest = select(*seats.c["finished_at", "rating"]).order_by(seats.c.game.desc())
    latest = latest.where(seats.c.player == totals.id, seats.c.rating.is_not(None))
    recent = [(at, rating) for at, rating in await sql.execute(latest.limit(_RECENT_RATINGS))]
    # The games may have been pruned, or an earlier one refunded.
    if not recent or recent[0][1] != round(totals.rating):
        recent.insert(0, (totals.rated_at, round(totals.rating)))
    earlier = select(*daily_ratings.c["finished_at", "rating"]).order_by(daily_ratings.c.day)
    earlier = earlier.where(
        daily_ratings.c.player == totals.id, daily_ratings.c.finished_at < recent[-1][0]
    )
    return [*((at, rating) for at, rating in await sql.execute(earlier)), *reversed(recent)]


def _as_id(given: str) -> str:
    """Text that sorts among the ids as this does."""
    return _NOT_ASCII.sub(lambda found: " " if found[0] < " " else "~", given)
