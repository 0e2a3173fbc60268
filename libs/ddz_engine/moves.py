"""The three moves, and the ways in which one can be refused."""

from dataclasses import dataclass
from typing import Literal

from ddz_engine.cards import Card
from ddz_engine.scoring import Chips
from ddz_engine.seats import Seat


@dataclass(frozen=True, slots=True)
class Bid:
    """A seat's one word in the bidding. An amount of 0 passes."""

    seat: Seat
    amount: Chips


@dataclass(frozen=True, slots=True)
class PlayCards:
    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Pass:
    """Leaves the last play unbeaten. To pass in the bidding, bid 0."""

    seat: Seat


Move = Bid | PlayCards | Pass

IllegalMoveCode = Literal[
    "not_your_turn",
    "wrong_phase",
    "invalid_bid",
    "must_lead",
    "cards_not_held",
    "not_a_combination",
    "does_not_beat",
]

# Fixed sentences, so that a refusal can be shown to anybody without giving a card away.
_REASONS: dict[IllegalMoveCode, str] = {
    "not_your_turn": "it is not this seat's turn",
    "wrong_phase": "that move does not belong to this phase of the game",
    "invalid_bid": "a bid must be one of the room's, and higher than every earlier one",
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
