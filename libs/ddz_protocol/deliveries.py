"""What the workers send to a gateway. Any of it may arrive late, twice or never."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ddz_engine import Card
from ddz_protocol.errors import Refusal


class Answer(BaseModel):
    """The stored outcome of the command with this stamp."""

    type: Literal["answer"] = "answer"
    player: str
    epoch: int
    counter: int
    refusal: Refusal | None = None
    # An earlier command had the same request id, and this one was not applied.
    repeat: bool = False
    # The table that matchmaking gave the player, or found them at.
    table: str | None = None
    # The event that shows the effect; for a repeat, one that is no earlier than that.
    seq: int | None = None
    # The queue that a cancel left.
    room: str | None = None
    hints: list[tuple[Card, ...]] | None = None


class Events(BaseModel):
    """Consecutive events of one table, for its players at the gateway that gets this."""

    type: Literal["events"] = "events"
    table: str
    players: list[str]
    first_seq: int
    frames: list[str]


class Snapshot(BaseModel):
    """One player's `table` frame."""

    type: Literal["snapshot"] = "snapshot"
    table: str
    player: str
    seq: int
    frame: str


class Gone(BaseModel):
    """The answer to a `Look` at a table of which nothing is left to show."""

    type: Literal["gone"] = "gone"
    table: str
    player: str


class Replaced(BaseModel):
    """From another gateway: the player's sockets older than this epoch must close."""

    type: Literal["replaced"] = "replaced"
    player: str
    epoch: int


Delivery = Annotated[Answer | Events | Snapshot | Gone | Replaced, Field(discriminator="type")]
