"""The leaderboard and players' profiles: figures from the database, with names from Redis."""

import time
from functools import partial
from typing import TYPE_CHECKING, Literal, get_args

from fastapi import Request
from pydantic import BaseModel

from ddz_gateway.http.dependencies import FOR_MEMBERS, per_minute
from ddz_history.periods import start_of_week, week_of
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.shared_reading import SharedReading
from ddz_runtime.process.service import Context
from ddz_store.home.history import people

if TYPE_CHECKING:
    from ddz_history.reading import History

router = api_router("ratings")

Period = Literal["all", "week"]

_PLACES = 100
# The database hears of a ban or a deletion a little late, so more are read, and if need be again.
_CANDIDATES = (200, 2_000)
_FRESH_SECONDS = 1


class Features(BaseModel):
    """`ratings` is whether there are a leaderboard and profiles, which need a database.

    With `signup` at `invite`, a new account needs an invitation, and only members see anything.
    """

    ratings: bool
    signup: Literal["open", "invite"]
    site_name: str | None


class Leader(BaseModel):
    """`games`, `wins` and `gain` are those of the period. Equals share a `rank`."""

    rank: int
    id: str
    name: str
    avatar: int
    rating: int
    games: int
    wins: int
    gain: int


class Leaderboard(BaseModel):
    """Best first: by rating, or in a week by gain."""

    period: Period
    since: int | None
    min_games: int
    players: list[Leader]


class InRole(BaseModel):
    games: int
    wins: int


class BestWin(BaseModel):
    """`table` is null once the game is no longer kept."""

    chips: int
    table: str | None
    finished_at: int


class RatingPoint(BaseModel):
    at: int
    rating: int


class PlayerProfile(BaseModel):
    """Of games for chips. Those among three people are rated."""

    id: str
    name: str
    avatar: int
    rating: int
    rated_games: int
    rated_wins: int
    min_games: int
    rank: int | None
    games: int
    wins: int
    chips: int
    landlord: InRole
    peasant: InRole
    bombs: int
    springs: int
    best_win: BestWin | None
    ratings: list[RatingPoint]


def shared_leaderboards(context: Context) -> dict[Period, SharedReading[Leaderboard]]:
    return {
        period: SharedReading(partial(_leaderboard, context, period), _FRESH_SECONDS)
        for period in get_args(Period)
    }


@router.get("/features")
async def read_features(context: TheContext) -> Features:
    signup, site_name = context.settings.signup, context.settings.site_name
    return Features(ratings=context.history is not None, signup=signup, site_name=site_name)


@router.get("/leaderboard", dependencies=[FOR_MEMBERS])
async def read_leaderboard(request: Request, period: Period = "all") -> Leaderboard:
    board: Leaderboard = await request.app.state.leaderboards[period].read()
    return board


@router.get(
    "/players/{player}", dependencies=[FOR_MEMBERS, per_minute("profiles", 600, always=True)]
)
async def read_profile(player: str, context: TheContext, request: Request) -> PlayerProfile:
    history = _history_of(context)
    person = (await people.find(context.store, [player])).get(player)
    if person is None:
        raise Refused("not_found", message="No player has that id.")
    totals, rank, ratings, is_best_win_kept = await history.read_career(player)
    # Unlike the database's count, the board leaves out those who were banned a moment ago.
    board = await read_leaderboard(request)
    rank = next((leader.rank for leader in board.players if leader.id == player), rank)
    best_table = totals.best_win_game if is_best_win_kept else None
    best_win = BestWin(chips=totals.best_win, table=best_table, finished_at=totals.best_win_at)
    return PlayerProfile(
        id=player,
        name=person.name,
        avatar=person.avatar,
        rating=round(totals.rating),
        rated_games=totals.rated_games,
        rated_wins=totals.rated_wins,
        min_games=context.settings.ranked_after_games,
        rank=None if person.is_banned else rank,
        games=totals.landlord_games + totals.peasant_games,
        wins=totals.landlord_wins + totals.peasant_wins,
        chips=totals.chips,
        landlord=InRole(games=totals.landlord_games, wins=totals.landlord_wins),
        peasant=InRole(games=totals.peasant_games, wins=totals.peasant_wins),
        bombs=totals.bombs,
        springs=totals.springs,
        best_win=best_win if totals.best_win else None,
        ratings=[RatingPoint(at=at, rating=rating) for at, rating in ratings],
    )


async def _leaderboard(context: Context, period: Period) -> Leaderboard:
    zone = context.settings.zone
    week = week_of(round(time.time() * 1000), zone) if period == "week" else None
    for most in _CANDIDATES:
        leaders = await _history_of(context).list_leaders(most, week)
        found = await people.find(context.store, [leader.id for leader in leaders])
        shown = [one for one in leaders if one.id in found and not found[one.id].is_banned]
        if len(shown) >= _PLACES or len(leaders) < most:
            break
    merits = [round(leader.rating if week is None else leader.gain) for leader in shown]
    players = [
        Leader(
            rank=merits.index(merit) + 1,
            id=leader.id,
            name=found[leader.id].name,
            avatar=found[leader.id].avatar,
            rating=round(leader.rating),
            games=leader.games,
            wins=leader.wins,
            gain=round(leader.gain),
        )
        for leader, merit in zip(shown[:_PLACES], merits, strict=False)
    ]
    return Leaderboard(
        period=period,
        since=None if week is None else start_of_week(week, zone),
        min_games=context.settings.ranked_after_games,
        players=players,
    )


def _history_of(context: Context) -> "History":
    if context.history is None:
        raise Refused("not_found", message="This server keeps no ratings.", cause="no_archive")
    return context.history
