"""The daily challenge: a player's deals, the day's list, and the bot's play that set a par."""

import time
from datetime import date
from functools import reduce
from typing import Annotated

from fastapi import Query
from msgspec.json import decode
from msgspec.structs import asdict, replace
from pydantic import BaseModel

from ddz_engine import Game
from ddz_gateway.http.dependencies import FOR_MEMBERS, Caller, per_minute
from ddz_gateway.http.game_routes import stored_record
from ddz_history.periods import date_of, recent_day, start_of_day, today_in
from ddz_protocol.moves import read_moves, recorded_move
from ddz_protocol.public.records import GameRecord, RecordedSeat
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.structs import AsStruct
from ddz_store.home.daily import standings
from ddz_store.policy import DAILY_DAYS_SHOWN, DAILY_DEALS

router = api_router("daily")

_PLACES = 100
_Id = Annotated[str, Query(max_length=64)]


class DailyDeal(BaseModel):
    """The figures are null until the deal has ended and its par has been played."""

    table: str
    given_up: bool
    score: int | None
    par: int | None
    margin: int | None
    points: int | None


class MyDaily(BaseModel):
    """`deals_left` and the streaks are as they stand today, whichever `day` this is."""

    day: date
    deals: list[DailyDeal]
    points: int
    margin: int
    deals_left: int
    ms_to_next_day: int
    streak: int
    best_streak: int


class DailyStanding(BaseModel):
    """Equals share a `rank`. `deals` is how many they have begun."""

    rank: int
    id: str
    name: str
    avatar: int
    points: int
    margin: int
    deals: int


class DailyList(BaseModel):
    """Best first. `own` is the row of the `player` who was asked for, however far down it is."""

    day: date
    players: list[DailyStanding]
    own: DailyStanding | None


@router.get("/me/daily", dependencies=[per_minute("daily", 240)])
async def read_my_daily(
    caller: Caller, context: TheContext, day: date | None = None, table: _Id = ""
) -> MyDaily:
    """Of today, of `day`, or of the day on which the deal at `table` began."""
    store, today = context.store, today_in(context.settings.zone)
    wanted = _kept_day(day, today)
    found = await standings.read_day(store, player=caller.id, day=wanted, today=today, id=table)
    todays = found
    if found.day != today:
        todays = await standings.read_day(store, player=caller.id, day=today, today=today, id="")
    return MyDaily(
        day=date_of(found.day),
        deals=[DailyDeal(**asdict(deal)) for deal in found.deals],
        points=sum(deal.points or 0 for deal in found.deals),
        margin=sum(deal.margin or 0 for deal in found.deals),
        deals_left=DAILY_DEALS - len(todays.deals),
        ms_to_next_day=max(
            0, start_of_day(today + 1, context.settings.zone) - round(time.time() * 1000)
        ),
        streak=found.streak,
        best_streak=found.best_streak,
    )


@router.get("/daily", dependencies=[FOR_MEMBERS, per_minute("daily-list", 60)])
async def read_daily_list(
    context: TheContext, day: date | None = None, player: _Id = ""
) -> DailyList:
    wanted = _kept_day(day, today_in(context.settings.zone))
    found = await standings.read_list(context.store, day=wanted, most=_PLACES, player=player)
    return DailyList(
        day=date_of(wanted),
        players=[DailyStanding(**asdict(standing)) for standing in found.players],
        own=DailyStanding(**asdict(found.own)) if found.own else None,
    )


@router.get(
    "/games/{table}/par",
    dependencies=[FOR_MEMBERS, per_minute("par", 60)],
    response_model=Annotated[GameRecord, AsStruct(GameRecord)],
)
async def read_par_game(table: str, context: TheContext) -> GameRecord:
    """A daily deal as `strong` played it, in a seat that is named "Par"."""
    par = await standings.find_par_game(context.store, table)
    if par is None:
        raise Refused("not_found", message="No recent daily deal has been scored there.")
    record = decode(await stored_record(table, context), type=GameRecord)
    moves, seats = read_moves(par.moves), list(record.seats)
    game = reduce(Game.apply, moves, record.start())
    result = game.result()
    seats[par.seat] = RecordedSeat("Par", bot=True, level="strong")
    return replace(
        record,
        seats=tuple(seats),
        history=tuple(recorded_move(move, "bot") for move in moves),
        landlord=game.landlord,
        stake=game.stake or None,
        reason=result.reason,
        winner=result.winner,
        spring=result.spring,
        bombs=game.bombs,
        multiplier=result.multiplier,
        scores=result.scores,
        hands=game.hands,
        proof=None,
    )


def _kept_day(day: date | None, today: int) -> int:
    try:
        return recent_day(day, today, DAILY_DAYS_SHOWN)
    except ValueError as error:
        raise Refused("not_found", message=f"{str(error).capitalize()}.") from None
