"""What the workers send to a gateway. Any of it may arrive late, twice or never."""

from ddz_protocol.messages import Message
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import Hints
from ddz_protocol.public.reviews import Review

# From when until when, in Unix seconds.
Period = tuple[float, float]


class Answer(Message, tag="answer", omit_defaults=True):
    """The stored outcome of the command with this stamp."""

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
    hints: Hints | None = None


class Events(Message, tag="events", omit_defaults=True):
    """After every commit, for each gateway that has players or watchers at the table.

    Even with no frames it tells of a deal, or of events whose worker died before it published them.
    """

    table: str
    players: list[str]
    # The table's, and so that of the last frame.
    seq: int
    frames: list[str]
    # How many watch the table, at all gateways.
    watchers: int = 0


class BatchTimes(Message, tag="times"):
    """How a worker spent its time on the batch whose answers follow in this message."""

    # Its host's name.
    worker: str
    period: Period
    # Its waits for Redis, after any long ones of earlier batches that this one may have sat behind.
    redis: list[Period]


class Talk(Message, tag="talk"):
    """A `said` frame, for the other players and the watchers at the gateway that gets it."""

    table: str
    players: list[str]
    frame: str


class PartyChanged(Message, tag="nudge"):
    """The player's friends' table has changed: read it now, and not when it is next reconciled."""

    player: str


class Reviewed(Message, tag="reviewed"):
    """From the bot service, for the HTTP requests that wait for this game's review."""

    table: str
    review: Review


class CutOff(Message, tag="cut_off"):
    """From a timer: this gateway has not renewed its lease, while others have theirs."""


Delivery = Answer | Events | BatchTimes | Talk | PartyChanged | Reviewed | CutOff
