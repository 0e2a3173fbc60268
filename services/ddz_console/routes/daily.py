"""The daily challenge: a day's list, and one player's deals."""

from datetime import date
from typing import Annotated

from fastapi import Depends, Query
from pydantic import BaseModel

from ddz_admin import daily
from ddz_console.access import Viewer
from ddz_history.periods import date_of, today_in
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_store.policy import DAILY_DAYS_SHOWN

router = api_router("daily")


class DailyLine(BaseModel):
    rank: int
    id: str
    name: str
    points: int
    margin: int
    deals: int


class DailyList(BaseModel):
    day: str
    players: list[DailyLine]


class DailyDeal(BaseModel):
    """Its figures are null until it has been scored."""

    table: str
    given_up: bool
    score: int | None
    par: int | None
    points: int | None


class PlayersDaily(BaseModel):
    day: str
    deals: list[DailyDeal]
    streak: int
    best_streak: int


async def _day(
    context: TheContext, days_ago: Annotated[int, Query(ge=0, le=DAILY_DAYS_SHOWN)] = 0
) -> date:
    return date_of(today_in(context.settings.zone) - days_ago)


Day = Annotated[date, Depends(_day)]


@router.get("/daily")
async def read_daily_list(
    acting: Viewer, context: TheContext, day: Day, count: Annotated[int, Query(ge=1, le=500)] = 50
) -> DailyList:
    return DailyList(**await daily.daily_list(acting.looking, context.settings.zone, day, count))


@router.get("/players/{id}/daily")
async def read_players_daily(
    id: str, acting: Viewer, context: TheContext, day: Day
) -> PlayersDaily:
    return PlayersDaily(**await daily.daily_of(acting.looking, context.settings.zone, day, id))
