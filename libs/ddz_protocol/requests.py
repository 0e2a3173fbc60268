"""Frames from a client to the gateway."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, field_validator

from ddz_engine import DECK, Card

MAX_FRAME_BYTES = 4096

_CARDS = frozenset(DECK)


class _Request(BaseModel):
    model_config = ConfigDict(strict=True)

    id: Annotated[str, Field(max_length=64)] | None = None


class Hello(_Request):
    type: Literal["hello"] = "hello"
    token: str = Field(repr=False)


class Join(_Request):
    type: Literal["join"] = "join"
    room: str


class Practice(_Request):
    type: Literal["practice"] = "practice"
    room: str


class Cancel(_Request):
    type: Literal["cancel"] = "cancel"


class Sync(_Request):
    type: Literal["sync"] = "sync"


class Ping(_Request):
    type: Literal["ping"] = "ping"


class Bid(_Request):
    type: Literal["bid"] = "bid"
    table: str
    turn: int
    amount: int


class Play(_Request):
    type: Literal["play"] = "play"
    table: str
    turn: int
    cards: Annotated[list[Card], Field(min_length=1)]

    @field_validator("cards")
    @classmethod
    def _check_cards(cls, cards: list[Card]) -> list[Card]:
        if not _CARDS.issuperset(cards):
            raise ValueError("unknown card; write a rank (3-9, T, J, Q, K, A, 2), then its suit")
        return cards


class Pass(_Request):
    type: Literal["pass"] = "pass"
    table: str
    turn: int


class Hint(_Request):
    type: Literal["hint"] = "hint"
    table: str
    turn: int


class Autoplay(_Request):
    type: Literal["autoplay"] = "autoplay"
    table: str
    on: bool


class Leave(_Request):
    type: Literal["leave"] = "leave"
    table: str


LobbyRequest = Join | Practice | Cancel
TableRequest = Bid | Play | Pass | Hint | Autoplay | Leave
Request = Hello | Ping | Sync | LobbyRequest | TableRequest

_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


class Malformed(Exception):
    def __init__(self, message: str, request_id: str | None = None) -> None:
        super().__init__(message)
        self.request_id = request_id


def parse_request(frame: str | bytes) -> Request:
    """Read a text frame, or raise `Malformed` with whatever id it carried."""
    try:
        return _REQUEST.validate_json(frame)
    except ValidationError as invalid:
        raise Malformed(_describe(invalid), _readable_id(frame)) from None


def _describe(invalid: ValidationError) -> str:
    problem = invalid.errors()[0]
    if problem["type"].startswith("union_tag"):
        return "The frame needs a known type."
    # The first step of the location is the request's type.
    field = ".".join(str(step) for step in problem["loc"][1:]) or "frame"
    return f"{field}: {problem['msg'].removeprefix('Value error, ')}"


def _readable_id(frame: str | bytes) -> str | None:
    try:
        return _Request.model_validate_json(frame).id
    except ValidationError:
        return None
