"""Reporting another player to the staff."""

from hashlib import sha256
from typing import Annotated

from pydantic import BaseModel, Field

from ddz_gateway.http.dependencies import Caller
from ddz_runtime.http.bodies import Nothing, api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_runtime.http.refusals import Refused
from ddz_store.home.support import admin, reports

router = api_router("games")


class NewReport(BaseModel):
    """Of whoever had that seat."""

    seat: Annotated[int, Field(strict=True, ge=0, le=2)]
    cause: reports.Cause


@router.post("/games/{table}/reports", status_code=201)
async def report_player(
    table: str, given: NewReport, caller: Caller, context: TheContext
) -> Nothing:
    """Reporting the same seat of the same game again changes nothing."""
    filed = await admin.inspect_game(context.store, table)
    game = filed or (context.history and await context.history.find_game(table))
    if not game:
        raise Refused("not_found")
    player = game.players[given.seat]
    if player in ("", caller.id):
        message = "seat: you can report neither a bot nor yourself"
        raise Refused("malformed", message=message, cause="not_reportable")
    change = await reports.add(
        context.store,
        id=sha256(f"{table} {player} {caller.id}".encode()).hexdigest()[:16],
        game=table,
        player=player,
        reporter=caller.id,
        cause=given.cause,
    )
    if change.refusal == "not_found":
        raise Refused("not_found", message="That account has been deleted.", cause="deleted")
    if change.refusal:
        raise Refused(change.refusal, change.wait_seconds or 0)
    return Nothing()
