"""Finished games. A live one has no record, and so none of these."""

from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import Depends, Response
from msgspec.json import decode
from msgspec.structs import asdict
from pydantic import BaseModel

from ddz_engine import ModeName
from ddz_gateway.http.dependencies import FOR_MEMBERS, Caller
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.frames import TournamentDeal
from ddz_protocol.public.records import GameRecord, RecordedSeat
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.structs import AsStruct
from ddz_store.home import games
from ddz_store.home.history import archive, corrections

router = api_router("games")

_GAMES_A_PAGE = 20

_Seat = Annotated[RecordedSeat, AsStruct(RecordedSeat)]


class MyGame(BaseModel):
    """The caller's seat and what it tells, then fields of the game's record."""

    seat: int
    opponents: list[_Seat]
    for_chips: bool
    rating_change: int | None
    refunded: bool
    table: str
    room: str
    mode: ModeName
    finished_at: int
    practice: bool
    party: bool
    tournament: Annotated[TournamentDeal, AsStruct(TournamentDeal)] | None
    seats: list[_Seat]
    landlord: int | None
    reason: str
    winner: str | None
    scores: list[int]
    deltas: list[int]


class MyGames(BaseModel):
    """Newest first. `next` is the `before` of the next page."""

    games: list[MyGame]
    next: str | None


class _Listed(NamedTuple):
    record: str
    seat: int
    rating_change: int | None = None


async def stored_record(table: str, context: TheContext) -> str:
    if found := await games.find_record(context.store, table):
        return found
    if context.history and (archived := await context.history.find_game(table)):
        return archived.record
    raise Refused("not_found")


StoredRecord = Annotated[str, Depends(stored_record)]


@router.get(
    "/games/{table}",
    dependencies=[FOR_MEMBERS],
    response_model=Annotated[GameRecord, AsStruct(GameRecord)],
)
async def read_record(record: StoredRecord) -> Response:
    """For anyone who has the table's id."""
    return Response(record, media_type="application/json")


@router.get("/me/games")
async def list_my_games(caller: Caller, context: TheContext, before: str = "") -> MyGames:
    # Redis first: a game leaves it only after the database has it.
    recent = await games.list_history(
        context.store, player=caller.id, before=before, most=_GAMES_A_PAGE + 1
    )
    found = {one.table: _Listed(one.record, one.seat) for one in recent if one.record}
    may_lack_older = False
    if context.history:
        try:
            for one in await context.history.list_games(caller.id, before, _GAMES_A_PAGE + 1):
                record = found[one.table].record if one.table in found else one.record
                found[one.table] = _Listed(record, one.seat, one.rating_change)
        except Unavailable:
            may_lack_older = not await archive.holds_all_games_of(context.store, caller.id)
            if may_lack_older and not found:
                raise
    page = sorted(found, reverse=True)[:_GAMES_A_PAGE]
    has_more = len(found) > _GAMES_A_PAGE or may_lack_older
    refunded = await corrections.refunded_among(context.store, page)
    listed = []
    for table in page:
        # A record that is damaged, or in a newer release's mode, must not hide the rest.
        with suppress(*UNREADABLE):
            listed.append(_my_game(found[table], table in refunded))
    return MyGames(games=listed, next=page[-1] if has_more else None)


def _my_game(listed: _Listed, refunded: bool) -> MyGame:
    record = decode(listed.record, type=GameRecord)
    return MyGame(
        seat=listed.seat,
        opponents=[other for seat, other in enumerate(record.seats) if seat != listed.seat],
        for_chips=not record.practice,
        rating_change=None if refunded else listed.rating_change,
        refunded=refunded,
        **asdict(record),
    )
