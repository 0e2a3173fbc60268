"""What is going on now, and on each of the last days."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel

from ddz_admin import statistics
from ddz_console.access import Viewer
from ddz_console.health import Health, assess
from ddz_console.routes.players import PlayerLine, lines_of
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_store import Failed
from ddz_store.home import queues
from ddz_store.home.support import searches

router = api_router("overview")

_PLAYERS_NAMED = 24


class RoomCounts(BaseModel):
    room: str
    waiting: int
    playing: int


class Overview(BaseModel):
    """`players` are some of those who are on line."""

    online: int
    players: list[PlayerLine]
    tables: int
    rooms: list[RoomCounts]
    health: Health


class Day(BaseModel):
    day: str
    players: int
    sign_ups: int
    games: int
    games_for_chips: int
    chips_won: int
    house_chips: int


class Days(BaseModel):
    """Newest first."""

    days: list[Day]


@router.get("/overview")
async def read_overview(acting: Viewer, context: TheContext) -> Overview:
    store = acting.store
    online = await searches.find_online(store, _PLAYERS_NAMED)
    counted = zip(
        context.rooms, await queues.count_players(store, list(context.rooms)), strict=True
    )
    return Overview(
        online=online.count,
        players=lines_of(await searches.sum_up(store, sorted(set(online.players)))),
        tables=await searches.count_tables(store),
        rooms=[
            RoomCounts(room=room, waiting=counts.waiting, playing=counts.playing)
            for room, counts in counted
            if not isinstance(counts, Failed)
        ],
        health=await assess(context),
    )


@router.get("/days")
async def list_days(acting: Viewer, days: Annotated[int, Query(ge=1, le=366)] = 30) -> Days:
    return Days(**await statistics.stats(acting.looking, days))
