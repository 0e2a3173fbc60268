"""The four moves, and the ways in which one can be refused."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from ddz_engine.cards import Card
from ddz_engine.scoring import Chips
from ddz_engine.seats import Seat

Phase = Literal["bidding", "doubling", "playing", "finished"]


@dataclass(frozen=True, slots=True)
class Bid:
    """A call and a rob are bids too. An amount of 0 passes."""

    phase: ClassVar[Phase] = "bidding"

    seat: Seat
    amount: Chips


@dataclass(frozen=True, slots=True)
class Double:
    """Doubles or declines to, in the modes "rob" and "wild", once the kitty has been shown."""

    phase: ClassVar[Phase] = "doubling"

    seat: Seat
    on: bool
    open: bool = False  # The landlord shows the hand, whether or not they double.


@dataclass(frozen=True, slots=True)
class PlayCards:
    phase: ClassVar[Phase] = "playing"

    seat: Seat
    cards: tuple[Card, ...]
    # The rank that each of the cards stands for, in their order. With None, each is itself.
    stands_for: str | None = None

    @property
    def ranks(self) -> str:
        """What the cards stand for, in their order."""
        if self.stands_for is None:
            return "".join([card[0] for card in self.cards])
        return self.stands_for


@dataclass(frozen=True, slots=True)
class Pass:
    """Leaves the last play unbeaten. To pass in the bidding, bid 0."""

    phase: ClassVar[Phase] = "playing"

    seat: Seat


Move = Bid | Double | PlayCards | Pass

IllegalMoveCode = Literal[
    "not_your_turn",
    "wrong_phase",
    "invalid_bid",
    "cannot_open",
    "must_lead",
    "cards_not_held",
    "not_a_combination",
    "does_not_beat",
]

# Fixed sentences, so that a refusal can be shown to anybody without giving a card away.
_REASONS: dict[IllegalMoveCode, str] = {
    "not_your_turn": "it is not this seat's turn",
    "wrong_phase": "that move does not belong to this phase of the game",
    "invalid_bid": "a bid must be one that the room allows, and higher than every earlier one",
    "cannot_open": "only the landlord may show the hand, and only where the room allows it",
    "must_lead": "the leader cannot pass",
    "cards_not_held": "the hand does not hold those cards",
    "not_a_combination": "those cards are not a combination",
    "does_not_beat": "those cards do not beat the last play",
}


class IllegalMove(Exception):
    """A move that the rules refuse. `code` is the protocol's error code."""

    def __init__(self, code: IllegalMoveCode) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        return _REASONS[self.code]
