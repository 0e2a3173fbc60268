"""A turn as the network takes it: one choice of a pass or a body, then one for each kicker."""

from collections.abc import Iterable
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
    classify,
    legal_plays,
    pick_cards,
    ranks_of,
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
    if play.kind == "rocket" or not SHAPES[play.kind].kicker_width:
        return (Choice(play.kind, play.ranks),)
    shape = SHAPES[play.kind]
    body = "".join([rank * shape.width for rank in RANKS[play.low : play.low + play.length]])
    spare, width = play.ranks.replace(body, ""), shape.kicker_width
    kickers = [Choice("kicker", spare[at : at + width]) for at in range(0, len(spare), width)]
    return Choice(play.kind, body), *kickers


def turn_in(move: Move) -> Play | None:
    """The combination of a legal move of the card play, or None for a pass."""
    return classify(ranks_of(move.cards)) if isinstance(move, PlayCards) else None


def legal_turns(view: SeatView) -> list[Play | None]:
    """Every play that the seat may make, and None if it may pass."""
    plays = legal_plays(ranks_of(view.hand), view.last_play)
    return [*plays, None] if view.last_play else [*plays]


class Turn:
    """A move being put together from one of `plays`. It is complete once `options` is empty."""

    def __init__(self, view: SeatView, plays: Iterable[Play | None]) -> None:
        self.view = view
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
        seat, ranks = self.view.seat, "".join([choice.ranks for choice in self.chosen])
        return PlayCards(seat, pick_cards(self.view.hand, ranks)) if ranks else Pass(seat)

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
