"""Frames from the gateway to a client."""

from typing import Literal

from pydantic import BaseModel
from pydantic_core import to_json

from ddz_engine import Card, Chips, Phase, Seat
from ddz_protocol.errors import Refusal

PROTOCOL = 1

By = Literal["player", "timeout", "bot"]


class Profile(BaseModel):
    id: str
    name: str
    balance: Chips
    games: int
    wins: int


class Welcome(BaseModel):
    type: Literal["welcome"] = "welcome"
    protocol: int = PROTOCOL
    player: Profile
    state: Literal["idle", "queued", "playing"]
    room: str | None
    last_game: str | None


class Queued(BaseModel):
    type: Literal["queued"] = "queued"
    room: str


class Cancelled(BaseModel):
    type: Literal["cancelled"] = "cancelled"
    room: str | None


class Ok(BaseModel):
    type: Literal["ok"] = "ok"


class Hints(BaseModel):
    type: Literal["hints"] = "hints"
    plays: list[tuple[Card, ...]]


class Error(BaseModel):
    type: Literal["error"] = "error"
    code: Refusal
    message: str


class Next(BaseModel):
    turn: int
    seat: Seat
    ms_left: int


class SeatInfo(BaseModel):
    name: str
    bot: bool
    online: bool
    autoplay: bool
    cards_left: int


class PastBid(BaseModel):
    type: Literal["bid"] = "bid"
    seat: Seat
    amount: Chips


class PastPlay(BaseModel):
    type: Literal["played"] = "played"
    seat: Seat
    cards: tuple[Card, ...]


class PastPass(BaseModel):
    type: Literal["passed"] = "passed"
    seat: Seat


PastMove = PastBid | PastPlay | PastPass


class Table(BaseModel):
    type: Literal["table"] = "table"
    table: str
    seq: int
    room: str
    bids: tuple[Chips, ...]
    practice: bool
    seat: Seat
    seats: list[SeatInfo]
    cut: Card
    deal_start: Seat | None
    phase: Phase
    hand: tuple[Card, ...]
    landlord: Seat | None
    kitty: tuple[Card, ...] | None
    stake: Chips | None
    multiplier: int
    history: list[PastMove]
    next: Next | None


class Event(BaseModel):
    """Something that happened at a table. Events are public: every seat gets the same text."""

    type: str
    table: str
    seq: int
    next: Next | None


class BidMade(Event):
    type: Literal["bid"] = "bid"
    seat: Seat
    amount: Chips
    by: By


class LandlordChosen(Event):
    type: Literal["landlord"] = "landlord"
    seat: Seat
    stake: Chips
    kitty: tuple[Card, ...]


class CardsPlayed(Event):
    type: Literal["played"] = "played"
    seat: Seat
    cards: tuple[Card, ...]
    kind: str
    multiplier: int
    by: By


class Passed(Event):
    type: Literal["passed"] = "passed"
    seat: Seat
    by: By


class SeatChanged(Event):
    type: Literal["seat"] = "seat"
    seat: Seat
    online: bool
    autoplay: bool


class ClockRestarted(Event):
    type: Literal["clock"] = "clock"


class Outcome(BaseModel):
    reason: Literal["played", "no_bids", "aborted"]
    winner: Literal["landlord", "peasants"] | None = None
    spring: Literal["spring", "anti_spring"] | None = None
    bombs: int = 0
    multiplier: int = 1
    scores: tuple[Chips, ...] = (0, 0, 0)
    deltas: tuple[Chips, ...] = (0, 0, 0)
    hands: tuple[tuple[Card, ...], ...] = ((), (), ())


class Finished(Outcome, Event):
    type: Literal["finished"] = "finished"


# A gateway passes frames on as text. These two spare it parsing each one and writing it again.


def is_finished(event: str) -> bool:
    return event.startswith('{"type":"finished"')


def answering(frame: str, request_id: str | None) -> str:
    """The frame with `re` added, where the request had an id."""
    if request_id is None:
        return frame
    return f'{frame[:-1]},"re":{to_json(request_id).decode()}}}'
