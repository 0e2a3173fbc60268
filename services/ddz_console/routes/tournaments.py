"""Staff make tournaments for the lobby, and may run anybody's."""

from pydantic import BaseModel

from ddz_admin import tournaments
from ddz_console.access import Moderator, Reasoned, Viewer
from ddz_protocol.public.frames import Scoring
from ddz_protocol.public.tournaments import Attendance, Ending, Repeat, Stage
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext

router = api_router("tournaments")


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


class Organiser(BaseModel):
    id: str
    name: str


class TournamentLine(BaseModel):
    """One that staff have made has no `organiser`. Times are Unix milliseconds."""

    id: str
    name: str
    organiser: Organiser | None
    repeats: Repeat | None
    next: str | None
    room: str
    rounds: int
    deals: int
    scoring: Scoring
    size: int
    state: Stage
    ending: Ending | None
    starts_at: int | None
    started_at: int | None
    round: int
    entrants: int


class Tournaments(BaseModel):
    """The unfinished, the earliest first; and then the latest that have ended."""

    tournaments: list[TournamentLine]
    database_away: bool


class Entrant(BaseModel):
    id: str
    name: str
    rank: int
    score: float
    attendance: Attendance


class Tournament(TournamentLine):
    tables_playing: int
    standings: list[Entrant]


@router.get("/tournaments")
async def list_tournaments(acting: Viewer) -> Tournaments:
    return Tournaments(**await tournaments.list_all(acting.looking))


@router.post("/tournaments")
async def create_tournament(
    given: NewTournament, acting: Moderator, context: TheContext
) -> Tournament:
    wanted = tournaments.Wanted(**given.model_dump(exclude_none=True, exclude={"reason"}))
    return Tournament(**await tournaments.create(acting, context.rooms, wanted, given.reason))


@router.get("/tournaments/{id}")
async def read_tournament(id: str, acting: Viewer) -> Tournament:
    return Tournament(**await tournaments.show(acting.looking, id))


@router.post("/tournaments/{id}/start")
async def start_tournament(id: str, given: Reasoned, acting: Moderator) -> Tournament:
    return Tournament(**await tournaments.start(acting, id, given.reason))


@router.post("/tournaments/{id}/cancel")
async def call_off_tournament(id: str, given: Reasoned, acting: Moderator) -> Tournament:
    """Calling off the open one of a series ends the series."""
    return Tournament(**await tournaments.call_off(acting, id, given.reason))


@router.post("/tournaments/{id}/remove")
async def remove_entrant(id: str, given: Removal, acting: Moderator) -> Tournament:
    return Tournament(**await tournaments.remove(acting, id, given.player, given.reason))
