"""Players' reports, and the accounts that the database suspects."""

from typing import Annotated, Literal

from fastapi import Query, Request
from pydantic import BaseModel

from ddz_admin import reports
from ddz_console.access import Changed, Moderator, Reasoned, Viewer
from ddz_runtime.http.bodies import api_router
from ddz_store.home.support.reports import Outcome

router = api_router("reports")

_REPORTS_SHOWN = 100


class Report(BaseModel):
    """A deleted account has no name."""

    id: str
    at: str
    table: str
    player: str
    name: str | None
    reporter: str
    reporter_name: str | None
    cause: str
    outcome: Outcome | None
    closed_by: str | None


class Reports(BaseModel):
    """The oldest of those that are open."""

    open: int
    reports: list[Report]


class Closing(Reasoned):
    outcome: Outcome


class Suspect(BaseModel):
    kind: Literal["one_giver", "new_givers", "off_the_board"]
    player: str
    name: str
    giver: str | None
    giver_name: str | None
    games: int
    chips: int


class Suspects(BaseModel):
    suspects: list[Suspect]


@router.get("/reports")
async def list_reports(acting: Viewer) -> Reports:
    return Reports(**await reports.list_open(acting.store, _REPORTS_SHOWN))


@router.post("/reports/{id}/close")
async def close_report(id: str, given: Closing, acting: Moderator) -> Changed:
    return Changed(**await reports.close(acting, id, given.outcome, given.reason))


@router.get("/suspects")
async def list_suspects(
    acting: Viewer,
    request: Request,
    days: Annotated[int, Query(ge=1, le=366)] = 7,
    min_games: Annotated[int, Query(ge=1, le=1_000_000)] = 5,
) -> Suspects:
    suspects = await request.app.state.suspects(days, min_games).read()
    found = await reports.still_open(acting.store, suspects)
    return Suspects(suspects=[Suspect(**one) for one in found])


@router.post("/suspects/{id}/dismiss")
async def dismiss_suspect(id: str, given: Reasoned, acting: Moderator) -> Changed:
    """The suspect is hidden for a week."""
    return Changed(**await reports.dismiss_suspect(acting, id, given.reason))
