"""Frames from a client to the gateway."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, ValidationError, field
from msgspec.json import Decoder

from ddz_engine import DECK, Card, ModeName
from ddz_protocol.messages import UNREADABLE, Message

MAX_FRAME_BYTES = 4096
# The decoder's own bound on nesting is the stack's, which differs from one Python to the next.
_MAX_BRACKETS = 200

_CARDS = frozenset(DECK)


RequestId = Annotated[str, Meta(max_length=64)] | None
# The length too, because `$` allows a line's end after the digits.
Entropy = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)] | None
BotLevel = Literal["easy", "fast", "strong"]
# None tells of cards or of what to play. The last four are emotes.
Phrase = Literal[
    "hello",
    "good_luck",
    "well_played",
    "thanks",
    "sorry",
    "one_moment",
    "hurry_up",
    "good_game",
    "smile",
    "laugh",
    "wow",
    "cry",
]


class _Request(Message, kw_only=True):
    id: RequestId = None


class _AnyRequest(Struct):
    id: RequestId = None


class Hello(_Request, tag="hello"):
    token: str

    def __repr__(self) -> str:
        return "Hello(...)"  # Never the token.


class Join(_Request, tag="join"):
    room: str
    entropy: Entropy = None


class Practice(_Request, tag="practice"):
    room: str
    level: BotLevel | None = None
    mode: ModeName | None = None
    entropy: Entropy = None


class Daily(_Request, tag="daily"):
    entropy: Entropy = None


class Cancel(_Request, tag="cancel"):
    pass


class OpenParty(_Request, tag="party_open"):
    room: str
    mode: ModeName | None = None
    # Every turn is three times as long.
    slow: bool = False


class JoinParty(_Request, tag="party_join"):
    # Or a whole invitation.
    code: Annotated[str, Meta(max_length=512)]


class AllowBots(_Request, tag="party_bots"):
    on: bool


class Ready(_Request, tag="party_ready"):
    on: bool
    entropy: Entropy = None


class LeaveParty(_Request, tag="party_leave"):
    pass


class RemoveFriend(_Request, tag="party_remove"):
    seat: Annotated[int, Meta(ge=0, le=2)]


class ChangeInvitation(_Request, tag="party_new_code"):
    pass


class Sync(_Request, tag="sync"):
    pass


class Ping(_Request, tag="ping"):
    pass


class Bid(_Request, tag="bid"):
    table: str
    turn: int
    amount: int


class Double(_Request, tag="double"):
    table: str
    turn: int
    on: bool
    # The landlord shows the hand.
    open: bool = False


class Play(_Request, tag="play"):
    table: str
    turn: int
    cards: Annotated[list[Card], Meta(min_length=1)]
    # The rank that each card stands for, in their order. Without it each is itself.
    stands_for: str | None = field(default=None, name="as")

    def __post_init__(self) -> None:
        if not _CARDS.issuperset(self.cards):
            raise ValueError(
                "cards: unknown card; write a rank (3-9, T, J, Q, K, A, 2), then its suit"
            )


class Pass(_Request, tag="pass"):
    table: str
    turn: int


class Hint(_Request, tag="hint"):
    table: str
    turn: int


class Autoplay(_Request, tag="autoplay"):
    table: str
    on: bool


class Leave(_Request, tag="leave"):
    table: str


class Resign(_Request, tag="resign"):
    table: str


class Say(_Request, tag="say"):
    table: str
    phrase: Phrase


class Watch(_Request, tag="watch"):
    table: Annotated[str, Meta(max_length=64)] | None = None
    # Of a friends' table, or a whole invitation.
    code: Annotated[str, Meta(max_length=512)] | None = None
    # A member's, where only members may watch and the socket has not said `hello`.
    token: str | None = None

    def __repr__(self) -> str:
        return "Watch(...)"  # Never the token.

    def __post_init__(self) -> None:
        if self.table is None and self.code is None:
            raise ValueError("Name a table, or give the code of a friends' table.")


class Unwatch(_Request, tag="unwatch"):
    table: str | None = None


PartyRequest = (
    OpenParty | JoinParty | AllowBots | Ready | LeaveParty | RemoveFriend | ChangeInvitation
)
LobbyRequest = Join | Practice | Daily | Cancel | PartyRequest
TableRequest = Bid | Double | Play | Pass | Hint | Autoplay | Leave | Resign
WatchRequest = Watch | Unwatch
Request = Hello | Ping | Sync | LobbyRequest | TableRequest | Say | WatchRequest

_REQUEST: Decoder[Request] = Decoder(Request)
_ANY_REQUEST = Decoder(_AnyRequest)


class Malformed(Exception):
    def __init__(self, message: str, request_id: str | None = None) -> None:
        super().__init__(message)
        self.request_id = request_id


def parse_request(frame: str) -> Request:
    """Read a text frame, or raise `Malformed` with whatever id it carried."""
    if len(frame) > _MAX_BRACKETS and frame.count("[") + frame.count("{") > _MAX_BRACKETS:
        raise Malformed("The frame holds too many arrays and objects.", _readable_id(frame))
    try:
        return _REQUEST.decode(frame)
    except UNREADABLE as error:
        raise Malformed(_describe(error), _readable_id(frame)) from None


def _describe(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return "The frame is not valid JSON."
    problem, _, place = str(error).rpartition(" - at `$.")
    if place == "type`" or place.endswith("field `type`"):
        return "The frame needs a known type."
    if place == "entropy`":
        return "entropy: send 64 lower-case hex digits, or leave it out."
    return f"{place.removesuffix('`')}: {problem}" if problem else place


def _readable_id(frame: str) -> str | None:
    try:
        return _ANY_REQUEST.decode(frame).id
    except UNREADABLE:
        return None
