"""Frames from the gateway to a client."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field

from ddz_engine import Card, Chips, ModeName, Phase, Proof, Seat
from ddz_protocol.messages import Message, to_text
from ddz_protocol.public.errors import EXPLANATIONS, Refusal
from ddz_protocol.public.requests import BotLevel, Phrase

PROTOCOL = 1

By = Literal["player", "timeout", "bot"]
# How a player lost their friends' table without leaving it.
PartyLoss = Literal["removed", "replaced", "expired"]
# Why the server ended a watch.
WatchLoss = Literal["seated", "gone", "full"]
Scoring = Literal["chips", "duplicate"]


class Profile(Struct):
    id: str
    name: str
    balance: Chips
    games: int
    wins: int
    username: str | None = None
    avatar: int = 0
    # Unix milliseconds; None unless the last top-up was under a day ago.
    next_top_up_at: int | None = None


class Wording(Struct):
    en: str
    zh: str


class Notice(Message, tag="notice"):
    """All that the operator has to tell every player. It replaces the last one."""

    announcement: Wording | None = None
    # No table opens; games under way go on.
    draining: bool = False
    reason: Wording | None = None


class Welcome(Message, tag="welcome", kw_only=True):
    protocol: int = PROTOCOL
    player: Profile
    state: Literal["idle", "queued", "playing"]
    room: str | None
    last_game: str | None
    party: str | None
    watch_code: str | None = None
    party_left: PartyLoss | None = None
    notice: Notice | None = None
    # To the secret of this player's next deal.
    commitment: str


class Queued(Message, tag="queued"):
    room: str


class Cancelled(Message, tag="cancelled"):
    room: str | None


class Friend(Struct):
    name: str
    online: bool
    ready: bool
    avatar: int


class Scorer(Struct):
    """Somebody, or a bot, who sits or has played at a friends' table."""

    name: str
    avatar: int
    bot: bool
    seat: Seat | None
    you: bool
    total: Chips


class ScoredGame(Struct):
    table: str
    # In the order of the party's `people`; None for those who were not in this game.
    scores: list[Chips | None]


class Party(Message, tag="party"):
    """A friends' table between games, whole."""

    # The invitation's. The other lets its holder watch, and take no seat.
    code: str
    watch_code: str
    room: str
    seat: Seat
    seats: list[Friend | None]
    bots: bool
    host: Seat
    playing: bool
    played: int
    people: list[Scorer]
    sheet: list[ScoredGame]
    mode: ModeName = "classic"


class PartyLeft(Message, tag="party_left", omit_defaults=True):
    reason: PartyLoss | None = None


class Ok(Message, tag="ok"):
    pass


class Hints(Message, tag="hints"):
    plays: list[tuple[Card, ...]]
    # For each of the plays, the rank that each of its cards stands for.
    stands_for: list[str] = field(name="as")


class Error(Message, tag="error"):
    code: Refusal
    message: str

    @classmethod
    def of(cls, refusal: Refusal, message: str = "") -> "Error":
        return cls(refusal, message or EXPLANATIONS[refusal])


class Next(Struct):
    turn: int
    seat: Seat
    ms_left: int


class SeatInfo(Struct):
    name: str
    bot: bool
    online: bool
    autoplay: bool
    cards_left: int
    avatar: int = 0


class PastBid(Message, tag="bid"):
    seat: Seat
    amount: Chips


class PastDouble(Message, tag="doubled"):
    seat: Seat
    on: bool
    # Only where the landlord showed the hand.
    open: bool | UnsetType = UNSET


class PastPlay(Message, tag="played"):
    seat: Seat
    cards: tuple[Card, ...]
    # Only in the mode "wild".
    stands_for: str | UnsetType = field(default=UNSET, name="as")


class PastPass(Message, tag="passed"):
    seat: Seat


PastMove = PastBid | PastDouble | PastPlay | PastPass


class TournamentDeal(Struct, frozen=True):
    """Which game of which tournament a table is. Counts begin at 1."""

    id: str
    scoring: Scoring
    round: int
    deal: int
    # The table's, in its round.
    number: int


class TableSnapshot(Message, tag="table"):
    table: str
    seq: int
    room: str
    bids: tuple[Chips, ...]
    practice: bool
    party: bool
    # None for a watcher, whose hand is empty.
    seat: Seat | None
    seats: list[SeatInfo]
    cut: Card
    deal_start: Seat | None
    phase: Phase
    hand: tuple[Card, ...]
    landlord: Seat | None
    kitty: tuple[Card, ...] | None
    stake: Chips | None
    multiplier: int
    history: tuple[PastMove, ...]
    next: Next | None
    level: BotLevel | None = None
    mode: ModeName = "classic"
    cap: int | None = None
    # How often three have passed here, and been dealt again.
    redeals: int = 0
    # For this player's deal after this game. None for a watcher.
    commitment: str | None = None
    # The wild rank, once there is a landlord.
    wild: str | None = None
    # Whether the landlord may show the hand; and what they hold, once they have.
    open_hand: bool = False
    shown: tuple[Card, ...] | None = None
    tournament: TournamentDeal | None = None


class Event(Message):
    """Something that happened at a table. Events are public: every seat gets the same text."""

    table: str
    seq: int
    next: Next | None


class BidMade(Event, tag="bid"):
    seat: Seat
    amount: Chips
    by: By


class LandlordChosen(Event, tag="landlord"):
    seat: Seat
    stake: Chips
    kitty: tuple[Card, ...]
    wild: str | None = None


class Doubled(Event, tag="doubled"):
    seat: Seat
    on: bool
    by: By
    open: bool = False
    # Only with `open`.
    hand: tuple[Card, ...] | UnsetType = UNSET


class CardsPlayed(Event, tag="played"):
    seat: Seat
    cards: tuple[Card, ...]
    kind: str
    multiplier: int
    by: By
    # Only in the mode "wild".
    stands_for: str | UnsetType = field(default=UNSET, name="as")


class Passed(Event, tag="passed"):
    seat: Seat
    by: By


class SeatChanged(Event, tag="seat"):
    seat: Seat
    online: bool
    autoplay: bool


class ClockRestarted(Event, tag="clock"):
    pass


class Redealt(Event, tag="redealt"):
    """Three have passed, in a room that deals again. A `table` frame follows."""


class Outcome(Struct, kw_only=True):
    reason: Literal["played", "no_bids", "aborted"]
    winner: Literal["landlord", "peasants"] | None = None
    spring: Literal["spring", "anti_spring"] | None = None
    bombs: int = 0
    multiplier: int = 1
    scores: tuple[Chips, ...] = (0, 0, 0)
    deltas: tuple[Chips, ...] = (0, 0, 0)
    hands: tuple[tuple[Card, ...], ...] = ((), (), ())
    proof: Proof | None = None


class Finished(Outcome, tag_field="type", tag="finished"):
    """An event like the others; a struct can take its fields from only one parent."""

    table: str
    seq: int
    next: None = None


class Said(Message, tag="said"):
    table: str
    seat: Seat
    phrase: Phrase


class WatcherCount(Message, tag="watchers"):
    table: str
    count: int


class Intermission(Message, tag="intermission"):
    """A friends' table between games, as its watchers see it."""

    room: str
    mode: ModeName
    seats: list[Friend | None]
    bots: bool
    played: int
    people: list[Scorer]


class Unwatched(Message, tag="unwatched"):
    reason: WatchLoss


LobbyFrame = Welcome | Queued | Cancelled | Party | PartyLeft
MoveEvent = BidMade | Doubled | CardsPlayed | Passed
TableEvent = MoveEvent | LandlordChosen | SeatChanged | ClockRestarted | Redealt | Finished
TableFrame = TableSnapshot | TableEvent
AudienceFrame = Said | WatcherCount | Intermission | Unwatched
Frame = LobbyFrame | TableFrame | AudienceFrame | Notice | Ok | Hints | Error


# A gateway passes frames on as text. These spare it parsing each one and writing it again.


def is_finished(event: str) -> bool:
    return event.startswith('{"type":"finished"')


def is_redealt(event: str) -> bool:
    return event.startswith('{"type":"redealt"')


def answering(frame: str, request_id: str | None) -> str:
    """The frame with `re` added, where the request had an id."""
    if request_id is None:
        return frame
    return f'{frame[:-1]},"re":{to_text(request_id)}}}'
