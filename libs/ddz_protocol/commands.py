"""Work for the matchmaking, table and bot services. Any of it may arrive late, twice or never."""

from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ddz_engine import Chips, Move, SeatView
from ddz_protocol.requests import Hint, LobbyRequest, TableRequest

# The deal is no event, but it takes the first number, so that 0 can mean "not dealt yet".
DEALT_SEQ = 1


class _Stamped(BaseModel):
    """A player's request. The epoch counts their sockets; the counter, that socket's commands."""

    gateway: str
    player: str
    epoch: int
    counter: int


class AskLobby(_Stamped):
    type: Literal["lobby"] = "lobby"
    request: Annotated[LobbyRequest, Field(discriminator="type")]
    # The last game that this socket knows to be over. Nobody is seated again before they know.
    last_game: str


class AskTable(_Stamped):
    type: Literal["table"] = "table"
    request: Annotated[TableRequest, Field(discriminator="type")]


class Look(BaseModel):
    """Send this player the table as it stands. It changes nothing, so it needs no stamp."""

    type: Literal["look"] = "look"
    gateway: str
    player: str
    table: str


class Wake(BaseModel):
    """Something may be due at this table; its stored deadlines say what."""

    type: Literal["wake"] = "wake"
    table: str


class Beat(BaseModel):
    """Its arrival shows that the timer, the broker, a worker and Redis are all at work."""

    type: Literal["beat"] = "beat"
    sent_at: int


class Think(BaseModel):
    type: Literal["think"] = "think"
    table: str
    turn: int
    level: Literal["fast", "strong"]
    view: SeatView


class MoveForSeat(BaseModel):
    """A bot's answer to `Think`."""

    type: Literal["move"] = "move"
    table: str
    turn: int
    move: Move


class Terms(BaseModel):
    """What matchmaking leaves as a new table's state, for the dealer to find."""

    bids: tuple[Chips, ...]
    practice: bool


MatchmakingCommand = Annotated[AskLobby | Beat, Field(discriminator="type")]
TableCommand = Annotated[AskTable | Look | Wake | MoveForSeat | Beat, Field(discriminator="type")]


def request_key(request: LobbyRequest | TableRequest) -> str:
    """A short, plain stand-in for the request's id; empty where repeats are not looked for."""
    if request.id is None or isinstance(request, Hint):
        return ""
    return blake2b(request.id.encode(), digest_size=6).hexdigest()
