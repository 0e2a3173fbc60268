"""Live tables and finished games."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import BaseModel, Field

from ddz_admin import games
from ddz_admin.tables import TableFilter, list_tables
from ddz_console.access import Admin, Changed, Reasoned, Viewer
from ddz_runtime.http.bodies import api_router
from ddz_store.home import shards

router = api_router("tables")

Phase = Literal[
    "not dealt", "bidding", "doubling", "playing", "finished", "corrupt", "lost", "newer release"
]


class TableLine(BaseModel):
    """By seat. A bot has an empty name and id."""

    table: str
    room: str
    shard: int
    phase: Phase
    turn: int | None
    ms_left: int | None
    names: list[str]
    players: list[str]


class Tables(BaseModel):
    """Oldest first. `live` counts them all, whatever the filter."""

    live: int
    shards: int
    tables: list[TableLine]
    next: str | None


class Seat(BaseModel):
    name: str
    bot: bool
    avatar: int = 0
    online: bool = True
    autoplay: bool = False
    cards_left: int | None = None


class Move(BaseModel):
    type: str
    seat: int
    amount: int | None = None
    on: bool | None = None
    open: bool = False
    cards: list[str] = []
    stands_for: str | None = Field(None, alias="as")


class ShownGame(BaseModel):
    """Only a finished game has `hands`, as they were at its end. `shown` is an open hand."""

    seats: list[Seat]
    landlord: int | None
    stake: int | None
    multiplier: int | None
    kitty: list[str] | None
    wild: str | None = None
    shown: list[str] | None = None
    history: list[Move]
    hands: list[list[str]] | None = None
    winner: str | None = None
    scores: list[int] | None = None


class Table(BaseModel):
    table: str
    room: str | None
    phase: Phase
    players: list[str]
    game: ShownGame | None
    # While it is live.
    shard: int | None = None
    to_move: int | None = None
    ms_left: int | None = None
    outage: bool = False
    # A duplicate deal, of which nobody sees anything until every table has ended it.
    withheld: bool = False
    due_in_ms: int | None = None
    gateways: list[str | None] = []
    # Once it has finished.
    reason: str | None = None
    finished_at: str | None = None
    deltas: list[int] | None = None
    refunded: bool = False


class Ending(BaseModel):
    """Not `aborted` if the game ended by itself first."""

    reason: str


@router.get("/tables")
async def list_live_tables(
    acting: Viewer,
    room: str | None = None,
    player: str | None = None,
    shard: int | None = None,
    phase: Phase | None = None,
    stuck: bool = False,
    after: str = "",
    count: Annotated[int, Query(ge=1, le=500)] = 50,
) -> Tables:
    wanted = TableFilter(room, player, shard, phase, stuck)
    found = await list_tables(acting.store, wanted, count, after)
    return Tables(**found, shards=await shards.count_in_use(acting.store))


@router.get("/tables/{id}")
async def read_table(id: str, acting: Viewer) -> Table:
    return Table(**await games.watch(acting.looking, id))


@router.post("/tables/{id}/abort")
async def abort(id: str, given: Reasoned, acting: Admin) -> Ending:
    return Ending(**await acting.abort(id, given.reason))


@router.post("/tables/{id}/refund")
async def refund(id: str, given: Reasoned, acting: Admin) -> Changed:
    return Changed(**await acting.refund(id, given.reason))
