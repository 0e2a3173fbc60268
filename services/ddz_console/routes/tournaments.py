"""Staff make tournaments for the lobby, and may run anybody's."""

from typing import Annotated

from pydantic import BaseModel

from ddz_admin import tournaments
from ddz_admin.looking import Found
from ddz_console.access import Moderator, Reasoned, Viewer
from ddz_protocol.public.frames import Scoring
from ddz_protocol.public.tournaments import Listed, Repeat, Tournament
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_runtime.http.structs import AsStruct

router = api_router("tournaments")

_Shown = Annotated[Found, AsStruct(Tournament)]


class NewTournament(Reasoned):
    """`starts_at` is in Unix milliseconds. What is left out takes its usual value."""

    name: str = ""
    room: str = ""
    rounds: int | None = None
    deals: int | None = None
    scoring: Scoring | None = None
    starts_at: int | None = None
    size: int | None = None
    break_seconds: float | None = None
    repeats: Repeat | None = None


class Removal(Reasoned):
    player: str = ""


class Tournaments(BaseModel):
    """The unfinished, the earliest first; and then the latest that have ended."""

    tournaments: list[Annotated[Listed, AsStruct(Listed)]]
    database_away: bool


@router.get("/tournaments")
async def list_tournaments(acting: Viewer) -> Tournaments:
    return Tournaments(**await tournaments.list_all(acting.looking))


@router.post("/tournaments")
async def create_tournament(given: NewTournament, acting: Moderator, context: TheContext) -> _Shown:
    wanted = tournaments.Wanted(**given.model_dump(exclude_none=True, exclude={"reason"}))
    return await tournaments.create(acting, context.rooms, wanted, given.reason)


@router.get("/tournaments/{id}")
async def read_tournament(id: str, acting: Viewer) -> _Shown:
    return await tournaments.show(acting.looking, id)


@router.post("/tournaments/{id}/start")
async def start_tournament(id: str, given: Reasoned, acting: Moderator) -> _Shown:
    return await tournaments.start(acting, id, given.reason)


@router.post("/tournaments/{id}/cancel")
async def call_off_tournament(id: str, given: Reasoned, acting: Moderator) -> _Shown:
    """Calling off the open one of a series ends the series."""
    return await tournaments.call_off(acting, id, given.reason)


@router.post("/tournaments/{id}/remove")
async def remove_entrant(id: str, given: Removal, acting: Moderator) -> _Shown:
    return await tournaments.remove(acting, id, given.player, given.reason)
