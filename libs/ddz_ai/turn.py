"""A turn as the network takes it: one choice of a pass or a body, then one for each kicker."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ddz_engine import (
    RANKS,
    Kind,
    Move,
    Pass,
    Play,
    PlayCards,
    SeatView,
    WildPlay,
    classify,
    legal_plays,
    pick_cards,
    play_in,
    ranks_of,
    wild_plays,
)
from ddz_engine.combos import SHAPES


class Choice(NamedTuple):
    """A pass, a body (a play without its kickers), or one kicker."""

    kind: Kind | Literal["pass", "kicker"]
    ranks: str


PASS = Choice("pass", "")


@lru_cache(maxsize=4096)
def choices_in(play: Play | None) -> tuple[Choice, ...]:
    """The body and then the kickers of a play. None stands for a pass."""
    if play is None:
        return (PASS,)
    if play.is_bomb:  # The network knows only one class of bomb.
        return (Choice("rocket" if play.kind == "rocket" else "bomb", play.ranks),)
    if not SHAPES[play.kind].kicker_width:
        return (Choice(play.kind, play.ranks),)
    shape = SHAPES[play.kind]
    body = "".join([rank * shape.width for rank in RANKS[play.low : play.low + play.length]])
    spare, width = play.ranks.replace(body, ""), shape.kicker_width
    kickers = [Choice("kicker", spare[at : at + width]) for at in range(0, len(spare), width)]
    return Choice(play.kind, body), *kickers


def turn_in(move: Move, wild: str | None = None) -> Play | None:
    """The combination of a legal move of the card play, or None for a pass."""
    if not isinstance(move, PlayCards):
        return None
    return play_in(move, wild) if wild else classify(move.ranks)


def held_in(turn: Play | None) -> str:
    """The ranks that the turn takes from the hand."""
    return turn.held if isinstance(turn, WildPlay) else turn.ranks if turn else ""


def move_for(view: SeatView, turn: Play | None) -> Move:
    if isinstance(turn, WildPlay):
        return turn.move(view.seat, view.hand)
    return PlayCards(view.seat, pick_cards(view.hand, turn.ranks)) if turn else Pass(view.seat)


def legal_turns(view: SeatView) -> list[Play | None]:
    """Every play that the seat may make, and None if it may pass."""
    hand, last = ranks_of(view.hand), view.play_to_beat
    plays = wild_plays(hand, view.wild, last) if view.wild else legal_plays(hand, last)
    return [*plays, None] if view.last_play else [*plays]


class Turn:
    """A move being put together from one of `plays`. It is complete once `options` is empty."""

    def __init__(self, view: SeatView, plays: Sequence[Play | None], hand: str = "") -> None:
        """`hand` is the ranks that the seat's cards stand for, if not their own."""
        self.view, self.hand, self._plays = view, hand or ranks_of(view.hand), plays
        self.chosen: list[Choice] = []
        self.options: list[Choice] = []
        # For each play that is still possible, the choices that it has yet to make.
        self._endings = [choices_in(play) for play in plays]
        self._list_options()

    @property
    def kickers_owed(self) -> int:
        return len(self._endings[0]) if self.chosen else 0

    def choose(self, choice: Choice) -> None:
        self.chosen.append(choice)
        self._endings = [_without(ending, choice) for ending in self._endings if choice in ending]
        self._list_options()

    def move(self) -> Move:
        ranks = "".join(sorted("".join([one.ranks for one in self.chosen]), key=RANKS.index))
        made = next((play for play in self._plays if play and play.ranks == ranks), None)
        return move_for(self.view, made)

    def _list_options(self) -> None:
        """Makes any choice that is forced, so that the network is asked only about real ones."""
        if len(self._endings) == 1:
            self.chosen += self._endings[0]
            self.options = []
            return
        if self.chosen:  # Kickers may come in any order.
            self.options = sorted({kicker for ending in self._endings for kicker in ending})
        else:
            self.options = sorted({ending[0] for ending in self._endings})
        if len(self.options) == 1:
            self.choose(self.options[0])


def _without(ending: tuple[Choice, ...], choice: Choice) -> tuple[Choice, ...]:
    at = ending.index(choice)
    return ending[:at] + ending[at + 1 :]
