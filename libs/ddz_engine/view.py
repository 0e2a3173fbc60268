"""What one seat may know of a game. Hidden cards leave the engine only through `seat_view`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ddz_engine.cards import Card
from ddz_engine.combos import Play, as_play
from ddz_engine.game import Game
from ddz_engine.modes import ModeName, mode_named
from ddz_engine.moves import Move, Phase, PlayCards
from ddz_engine.scoring import Chips
from ddz_engine.seats import SEATS, Seat
from ddz_engine.wild.combos import play_in

# No list by seat has this index, so a public view cannot be mistaken for a seat's.
_NO_SEAT = len(SEATS)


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
    mode: ModeName = "classic"
    cap: int | None = None  # A peasant's most, as a multiple of the room's bid. Not in "classic".
    wild: str | None = None  # The wild rank. None in other modes, and until there is a landlord.
    open_hand: bool = False  # Whether the landlord may show the hand.
    shown: tuple[Card, ...] | None = None  # What the landlord holds, once they have shown it.

    @property
    def legal_bids(self) -> tuple[Chips, ...]:
        """The amounts that the next bidder may bid, low to high, beginning with 0 to pass."""
        return mode_named(self.mode, self.room_bids).legal_bids(self.stake)

    @property
    def play_to_beat(self) -> Play | None:
        """`last_play` as a combination, which in the mode "wild" also has a bomb's class."""
        if self.last_play is None:
            return None
        if self.wild is None:
            return as_play(self.last_play)
        last = next(move for move in reversed(self.history) if isinstance(move, PlayCards))
        return play_in(last, self.wild)


def seat_view(game: Game, history: Sequence[Move], seat: Seat) -> SeatView:
    """The game as this seat sees it. `history` is the moves so far, which a Game does not keep."""
    # A negative index would quietly show somebody else's hand.
    if seat not in SEATS:
        raise ValueError(f"a seat is 0, 1 or 2, not {seat!r}")
    return _view(game, history, seat, game.hands[seat])


def public_view(game: Game, history: Sequence[Move]) -> SeatView:
    """What all three seats see, and so what a watcher may. It has no hand."""
    return _view(game, history, _NO_SEAT, ())


def _view(game: Game, history: Sequence[Move], seat: Seat, hand: tuple[Card, ...]) -> SeatView:
    landlord, mode = game.landlord, game.mode
    return SeatView(
        seat=seat,
        room_bids=mode.bids,
        phase=game.phase,
        hand=hand,
        cards_left=tuple(map(len, game.hands)),
        landlord=landlord,
        kitty=None if landlord is None else game.kitty,
        stake=game.stake,
        multiplier=game.multiplier,
        last_play=game.last_play,
        last_seat=game.last_seat,
        history=tuple(history),
        mode=mode.name,
        cap=mode.cap,
        wild=game.wild,
        open_hand=mode.open_hand,
        shown=game.hands[landlord] if mode.is_open and landlord is not None else None,
    )
