"""What one seat may know of a game. Hidden cards leave the engine only through `seat_view`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ddz_engine.cards import Card
from ddz_engine.game import Game, Phase
from ddz_engine.moves import Move
from ddz_engine.scoring import Chips
from ddz_engine.seats import SEATS, Seat


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat's own hand and all that is public, as plain data."""

    seat: Seat
    room_bids: tuple[Chips, ...]
    phase: Phase
    hand: tuple[Card, ...]
    cards_left: tuple[int, ...]  # By seat.
    landlord: Seat | None
    kitty: tuple[Card, ...] | None  # None until there is a landlord.
    stake: Chips  # The highest bid so far, or 0.
    multiplier: int
    last_play: str | None  # The ranks that the player to move must beat; None for a lead.
    last_seat: Seat | None
    history: tuple[Move, ...]


def seat_view(game: Game, history: Sequence[Move], seat: Seat) -> SeatView:
    """The game as this seat sees it. `history` is the moves so far, which a Game does not keep."""
    # A negative index would quietly show somebody else's hand.
    if seat not in SEATS:
        raise ValueError(f"a seat is 0, 1 or 2, not {seat!r}")
    landlord = game.landlord
    return SeatView(
        seat=seat,
        room_bids=game.room_bids,
        phase=game.phase,
        hand=game.hands[seat],
        cards_left=tuple(map(len, game.hands)),
        landlord=landlord,
        kitty=None if landlord is None else game.kitty,
        stake=game.stake,
        multiplier=game.multiplier,
        last_play=game.last_play,
        last_seat=game.last_seat,
        history=tuple(history),
    )
