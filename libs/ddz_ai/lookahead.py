"""What a move leads to: deal the hidden cards, let the others reply, and value the next turn.

The network can value a position only for the seat that is to move. The next seat's value would
not do, since that seat cannot see what the move has done to the hand.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ddz_ai.endgame.hidden import Hidden
from ddz_ai.network import win_chances
from ddz_ai.strategy import Question, choose_moves
from ddz_engine import Card, Double, Game, Move, Seat, SeatView, mode_named, seat_view
from ddz_engine.seats import SEATS


class Line(NamedTuple):
    """An imagined game, and the seat for which it is followed."""

    seat: Seat
    game: Game
    history: tuple[Move, ...]

    @classmethod
    def dealt(cls, view: SeatView, hidden_hands: Sequence[tuple[Card, ...]]) -> "Line":
        """`hidden_hands` are those of the next seat and the one after it."""
        hands = view.hand, *hidden_hands
        mode = mode_named(view.mode, view.room_bids, view.cap, view.open_hand)
        if view.shown and view.landlord is not None:
            mode = mode.after_double(Double(view.landlord, on=False, open=True))
        game = Game(
            mode=mode,
            hands=tuple([hands[seat - view.seat] for seat in SEATS]),
            kitty=view.kitty or (),
            phase="playing",
            turn=len(view.history),
            to_move=view.seat,
            stake=view.stake,
            top_bidder=view.landlord,
            last_play=view.last_play,
            last_seat=view.last_seat,
            # These two only set the payment, and the question here is who wins.
            bombs=0,
            plays_made=(0, 0, 0),
        )
        return cls(view.seat, game, view.history)

    def after(self, move: Move) -> "Line":
        return Line(self.seat, self.game.apply(move), (*self.history, move))

    @property
    def view(self) -> SeatView:
        assert self.game.to_move is not None
        return seat_view(self.game, self.history, self.game.to_move)

    @property
    def is_won(self) -> bool:
        side = "landlord" if self.seat == self.game.landlord else "peasants"
        return self.game.to_move is None and self.game.result().winner == side


def advance(lines: Sequence[Line], to_the_end: bool = False) -> list[Line]:
    """Each line at its seat's next turn, or at its end. All seats play as "strong"."""
    lines = list(lines)
    while moving := [
        number
        for number, (seat, game, _) in enumerate(lines)
        if game.to_move is not None and (to_the_end or game.to_move != seat)
    ]:
        moves = choose_moves([Question(lines[number].view, "strong") for number in moving])
        for number, move in zip(moving, moves, strict=True):
            lines[number] = lines[number].after(move)
    return lines


def lines_after(view: SeatView, move: Move, deals: int, seed: int = 0) -> list[Line]:
    """The move, made in several deals that fit the view. Any move gets the same deals."""
    hidden = Hidden.from_view(view)
    return [Line.dealt(view, hands).after(move) for hands in hidden.deals(deals, seed)]


def chances_at_next_turn(made: Sequence[tuple[SeatView, Move]], deals: int) -> list[float]:
    """For each view and the move made there, the chance that the mover's side then wins."""
    lines = advance([line for view, move in made for line in lines_after(view, move, deals)])
    views = {n: line.view for n, line in enumerate(lines) if line.game.to_move is not None}
    # Many deals lead to the same replies, and so to the same view.
    distinct = list(dict.fromkeys(views.values()))
    valued = dict(zip(distinct, win_chances(distinct), strict=True))
    chances = [valued[views[n]] if n in views else line.is_won for n, line in enumerate(lines)]
    return [fmean(chances[start : start + deals]) for start in range(0, len(chances), deals)]
