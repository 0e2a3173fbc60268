"""Finding a player, looking at them, and what staff do to one."""

from collections.abc import Iterable
from typing import Annotated, Literal

from fastapi import Query
from msgspec.structs import asdict
from pydantic import BaseModel, Field

from ddz_admin import games, names, reports
from ddz_console.access import Admin, Changed, Moderator, Reasoned, Viewer
from ddz_console.routes.judging import Report
from ddz_runtime.http.bodies import Nothing, api_router
from ddz_store.home.support.searches import PlayerSummary

router = api_router("players")


class PlayerLine(BaseModel):
    id: str
    name: str
    username: str | None
    avatar: int
    balance: int
    games: int
    banned: bool
    online: bool
    seen_at: int | None


class Players(BaseModel):
    players: list[PlayerLine]
    has_more: bool


class Movement(BaseModel):
    at: str
    amount: int
    balance: int
    why: str


class Note(BaseModel):
    at: str
    by: str
    text: str


class Player(BaseModel):
    id: str
    name: str
    username: str | None
    avatar: int
    balance: int
    games: int
    wins: int
    banned: bool
    banned_until: str | None
    name_locked: bool
    invited_by: str | None
    signed_up_at: str | None
    seen_at: str | None
    gateway: str | None
    state: Literal["playing", "queued", "idle"]
    room: str | None
    table: str | None
    movements: list[Movement]
    notes: list[Note]
    reports: list[Report]


class Rating(BaseModel):
    rating: int
    rated_games: int
    rank: int | None


class GameLine(BaseModel):
    table: str
    room: str
    finished_at: str
    reason: str
    practice: bool
    is_landlord: bool
    score: int
    others: list[str]
    refunded: bool


class Games(BaseModel):
    """Newest first. `next` is the `before` of the next page."""

    games: list[GameLine]
    next: str | None
    database_away: bool


class Ban(Reasoned):
    """With no `hours`, it is for good."""

    hours: Annotated[float, Field(gt=0, le=87_600)] | None = None


class Rename(Reasoned):
    name: str


class Adjustment(Reasoned):
    amount: Annotated[int, Field(strict=True)]


class Adjusted(BaseModel):
    balance: int


class PasswordReset(Reasoned):
    """A guest needs a `username`, to sign in with."""

    username: str = ""


class ResetCode(BaseModel):
    username: str
    code: str
    valid_hours: int


def lines_of(players: Iterable[PlayerSummary]) -> list[PlayerLine]:
    return [PlayerLine(**asdict(one)) for one in players]


@router.get("/players")
async def search_players(
    acting: Viewer,
    name: Annotated[str, Query(max_length=200)] = "",
    count: Annotated[int, Query(ge=1, le=500)] = 50,
) -> Players:
    """By id, or by part of a name or a user name. Names that begin so come first."""
    found = await names.search(acting.store, name, count + 1)
    return Players(players=lines_of(found[:count]), has_more=len(found) > count)


@router.get("/players/{id}")
async def read_player(id: str, acting: Viewer) -> Player:
    found = await acting.looking.player(id)
    return Player(**found | {"reports": await reports.list_about(acting.store, found["id"])})


@router.get("/players/{id}/rating")
async def read_rating(id: str, acting: Viewer) -> Rating:
    player = await acting.looking.find_player(id)
    with acting.looking.database() as history:
        totals, rank, *_ = await history.read_career(player)
    return Rating(rating=round(totals.rating), rated_games=totals.rated_games, rank=rank)


@router.get("/players/{id}/games")
async def list_games(id: str, acting: Viewer, before: str = "") -> Games:
    player = await acting.looking.find_player(id)
    return Games(**await games.list_games(acting.looking, player, before))


@router.post("/players/{id}/ban")
async def ban(id: str, given: Ban, acting: Moderator) -> Changed:
    return Changed(**await acting.set_ban(id, True, given.reason, given.hours))


@router.post("/players/{id}/unban")
async def unban(id: str, given: Reasoned, acting: Moderator) -> Changed:
    return Changed(**await acting.set_ban(id, False, given.reason))


@router.post("/players/{id}/rename")
async def rename(id: str, given: Rename, acting: Moderator) -> Changed:
    return Changed(**await acting.rename(id, given.name, given.reason))


@router.post("/players/{id}/free-name")
async def free_name(id: str, given: Reasoned, acting: Moderator) -> Changed:
    return Changed(**await acting.free_name(id, given.reason))


@router.post("/players/{id}/notes")
async def add_note(id: str, given: Reasoned, acting: Moderator) -> Changed:
    """The reason is the note."""
    return Changed(**await acting.add_note(id, given.reason))


@router.post("/players/{id}/adjust")
async def adjust(id: str, given: Adjustment, acting: Admin) -> Adjusted:
    return Adjusted(**await acting.adjust(id, given.amount, given.reason))


@router.post("/players/{id}/reset-password")
async def reset_password(id: str, given: PasswordReset, acting: Admin) -> ResetCode:
    return ResetCode(**await acting.reset_password(id, given.username, given.reason))


@router.post("/players/{id}/clear-rating")
async def clear_rating(id: str, given: Reasoned, acting: Admin) -> Nothing:
    await acting.clear_rating(id, given.reason)
    return Nothing()
