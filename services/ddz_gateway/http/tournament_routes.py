"""Making, entering and following tournaments. Matchmaking runs their rounds."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from msgspec import Struct
from msgspec.json import encode
from pydantic import BaseModel, Field

from ddz_accounts.rate_limits import RateLimits
from ddz_accounts.tokens import token_digest
from ddz_gateway.http.dependencies import FOR_MEMBERS, Caller, TheAccounts, per_minute
from ddz_protocol.public import tournaments as public
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext, Token, token_in
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.structs import AsStruct
from ddz_store.home import accounts
from ddz_store.home.history import people
from ddz_store.home.tournaments import heads
from ddz_store.home.tries import Limit
from ddz_store.policy import MOST_ENTRANTS, SIMULATED_PREFIX
from ddz_tournament_state import actions, views
from ddz_tournament_state.making import MOST_NAME_CHARS, Wanted
from ddz_tournament_state.reading import Reader, listed
from ddz_tournament_state.spreadsheet import standings_csv

router = api_router("tournaments")

# A change is answered with this many standings and games, or a thousand joins would each get all.
_AFTER_A_CHANGE = range(100)
_TABLES_A_PAGE, _MOST_TABLES_A_PAGE = 50, 200
_PLACES_SHOWN = 100
_UNCACHED = {"Cache-Control": "no-store"}

_Whole = Annotated[int, Field(strict=True)]
_Number = Annotated[float, Field(strict=True)]
_Skip = Annotated[int, Query(ge=0, le=10**6)]
_Rows = Annotated[int, Query(ge=0, le=MOST_ENTRANTS)]


def _reply(kind: type[Struct]) -> Any:
    return Annotated[kind, AsStruct(kind)]


_TOURNAMENT = _reply(public.Tournament)


class NewTournament(BaseModel):
    """Whatever is left out, or null, takes its usual value."""

    name: str
    room: str
    rounds: _Whole | None = None
    deals: _Whole | None = None
    scoring: str | None = None
    # Unix milliseconds.
    starts_at: _Number | None = None
    size: _Whole | None = None
    break_seconds: _Number | None = None


class Joining(BaseModel):
    entropy: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None


class Removal(BaseModel):
    player: str


async def _reader(request: Request) -> Any:
    return request.app.state.tournaments


TheReader = Annotated[Reader, Depends(_reader)]


async def _asked_about(request: Request, context: TheContext, player: str = "") -> str | None:
    """Whom `player` names; or else the caller, if they have sent a token."""
    if player or not (token := token_in(request)):
        return player or None
    return await accounts.find_owner(context.store, token_digest(token))


AskedAbout = Annotated[str | None, Depends(_asked_about)]


async def _unbanned(caller: Caller, token: Token, context: TheContext) -> str:
    if refusal := await accounts.refuse_stranger(context.store, token_digest(token)):
        raise Refused(refusal)
    return caller.id


CallerId = Annotated[str, Depends(_unbanned)]


async def _known_id(id: str, _caller: CallerId, reader: TheReader) -> str:
    return await reader.find_id(id)


KnownId = Annotated[str, Depends(_known_id)]


def _json(reply: Struct, status: int = 200) -> Response:
    """FastAPI would take ten times as long over thousands of rows."""
    return Response(encode(reply), status, _UNCACHED, "application/json")


async def _changed(reader: Reader, id: str, player: str, status: int = 200) -> Response:
    reading = await reader.read(id, player)
    return _json(reading.tournament(_AFTER_A_CHANGE, _AFTER_A_CHANGE), status)


@router.get("/tournaments", dependencies=[FOR_MEMBERS], response_model=_reply(public.Tournaments))
async def list_tournaments(request: Request, context: TheContext) -> Response:
    found = await heads.list_for(context.store, await _asked_about(request, context))
    return _json(public.Tournaments(found.wall_time, await listed(context.store, found.heads)))


@router.post(
    "/tournaments",
    status_code=201,
    dependencies=[per_minute("tournaments", 30)],
    response_model=_TOURNAMENT,
)
async def create_tournament(
    given: NewTournament,
    caller: CallerId,
    context: TheContext,
    reader: TheReader,
    names: TheAccounts,
) -> Response:
    """Its organiser plays only if they join it too."""
    given.name = names.accept_name(given.name, MOST_NAME_CHARS)
    wanted, by = Wanted(**given.model_dump(exclude_none=True)), actions.Player(caller)
    id = await actions.create(context.store, context.random, context.rooms, wanted, by)
    return await _changed(reader, id, caller, 201)


@router.get("/tournaments/{id}", dependencies=[FOR_MEMBERS], response_model=_TOURNAMENT)
async def read_tournament(
    id: str,
    reader: TheReader,
    player: AskedAbout,
    rows: _Rows = MOST_ENTRANTS,
    skip: _Skip = 0,
    games: _Rows = MOST_ENTRANTS,
    games_skip: _Skip = 0,
) -> Response:
    reading = await reader.read(id, player)
    return _json(
        reading.tournament(range(skip, skip + rows), range(games_skip, games_skip + games))
    )


@router.post("/tournaments/{id}/join", response_model=_TOURNAMENT)
async def join_tournament(
    id: KnownId, given: Joining, caller: CallerId, context: TheContext, reader: TheReader
) -> Response:
    """Or come back to it."""
    # Not `per_minute`, whose limit for an address would keep out a hall full of entrants.
    if context.settings.requests_per_second and not caller.startswith(SIMULATED_PREFIX):
        await RateLimits(context.store).spend(Limit(f"joins:{caller}", 30, 60))
    await actions.join(context.store, id, caller, given.entropy)
    return await _changed(reader, id, caller)


@router.post("/tournaments/{id}/leave", response_model=_TOURNAMENT)
async def leave_tournament(
    id: KnownId, caller: CallerId, context: TheContext, reader: TheReader
) -> Response:
    """A game that is on goes on. A bot takes the seat for the round's other deals."""
    await actions.leave(context.store, id, caller)
    return await _changed(reader, id, caller)


@router.post("/tournaments/{id}/start", response_model=_TOURNAMENT)
async def start_tournament(
    id: KnownId, caller: CallerId, context: TheContext, reader: TheReader
) -> Response:
    await actions.start(context.store, context.random, id, actions.Player(caller))
    return await _changed(reader, id, caller)


@router.post("/tournaments/{id}/cancel", response_model=_TOURNAMENT)
async def call_off_tournament(
    id: KnownId, caller: CallerId, context: TheContext, reader: TheReader
) -> Response:
    await actions.call_off(context.store, context.random, id, actions.Player(caller))
    return await _changed(reader, id, caller)


@router.post("/tournaments/{id}/remove", response_model=_TOURNAMENT)
async def remove_entrant(
    id: KnownId, given: Removal, caller: CallerId, context: TheContext, reader: TheReader
) -> Response:
    await actions.remove(context.store, id, given.player, actions.Player(caller))
    return await _changed(reader, id, caller)


@router.get(
    "/tournaments/{id}/rounds/{round}",
    dependencies=[FOR_MEMBERS],
    response_model=_reply(public.Round),
)
async def read_round(
    id: str,
    round: int,
    reader: TheReader,
    player: AskedAbout,
    rows: Annotated[int, Query(ge=0, le=_MOST_TABLES_A_PAGE)] = _TABLES_A_PAGE,
    skip: _Skip = 0,
) -> Response:
    if found := (await reader.read(id)).sheet.round(round, skip, rows, player):
        return _json(found)
    raise Refused("not_found", message="That round has not been seated.", cause="unknown_round")


@router.get(
    "/tournaments/{id}/proof",
    dependencies=[FOR_MEMBERS, per_minute("tournament-files", 60)],
    response_model=_reply(public.TournamentProof),
)
async def read_tournament_proof(id: str, reader: TheReader) -> Response:
    return _json(views.proof((await reader.read(id)).sheet.book))


@router.get(
    "/tournaments/{id}/standings.csv",
    dependencies=[FOR_MEMBERS, per_minute("tournament-files", 60)],
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
async def download_standings(id: str, reader: TheReader) -> Response:
    reading = await reader.read(id)
    file = {"Content-Disposition": f'attachment; filename="tournament-{reading.head.id}.csv"'}
    return Response(standings_csv(reading.sheet), headers=_UNCACHED | file, media_type="text/csv")


@router.get(
    "/players/{player}/places",
    dependencies=[FOR_MEMBERS, per_minute("profiles", 600)],
    response_model=_reply(public.Places),
)
async def list_places(player: str, context: TheContext) -> Response:
    """In their latest tournaments. A server without a database has none."""
    if not await people.find(context.store, [player]):
        raise Refused("not_found", message="No player has that id.")
    history = context.history
    return _json(public.Places(await history.list_places(player, _PLACES_SHOWN) if history else []))
