"""The share of the layouts that fit a view in which a turn wins, if nobody errs after it."""

from functools import cached_property
from itertools import islice

from ddz_ai.endgame.hidden import Hidden, Layout
from ddz_ai.endgame.solver import AFTER_LANDLORD, LEAD, Solver, after, strength
from ddz_ai.turn import held_in
from ddz_engine import Play, SeatView, next_seat, ranks_of

# With more cards than this in the three hands, the search seldom ends within its nodes.
MOST_CARDS = 22
NODES = 3000
# Every layout is tried if there are no more than this. Otherwise some are dealt at random.
_MOST_LAYOUTS, _SAMPLE = 64, 32


def is_near_the_end(view: SeatView) -> bool:
    return sum(view.cards_left) <= MOST_CARDS and Hidden.from_view(view).adds_up


class Search:
    """For a view that `is_near_the_end`. Raises `OutOfNodes` once all its nodes are spent."""

    def __init__(self, view: SeatView, nodes: int = NODES) -> None:
        assert view.landlord is not None
        self.solver = Solver(nodes, view.wild)
        self._hand, self._hidden = ranks_of(view.hand), Hidden.from_view(view)
        self._role = (view.seat - view.landlord) % 3
        self._to_beat = strength(last) if (last := view.play_to_beat) else LEAD
        self._passed = view.last_seat == next_seat(view.seat)
        self._first_layouts = list(islice(self._hidden.layouts(), _MOST_LAYOUTS + 1))

    def chance(self, turn: Play | None) -> float:
        """None stands for a pass."""
        won = sum(ways for layout, ways in self._layouts if self._wins(turn, layout))
        return won / sum(ways for _, ways in self._layouts)

    def always_wins(self, turn: Play | None) -> bool:
        """False where there are too many layouts to try them all."""
        return self._tries_all and all(self._wins(turn, layout) for layout, _ in self._layouts)

    @property
    def _tries_all(self) -> bool:
        return len(self._first_layouts) <= _MOST_LAYOUTS

    @cached_property
    def _layouts(self) -> list[tuple[Layout, int]]:
        if self._tries_all:
            return self._first_layouts
        deals = self._hidden.deals(_SAMPLE)
        return [((ranks_of(second), ranks_of(third)), 1) for second, third in deals]

    def _wins(self, turn: Play | None, layout: Layout) -> bool:
        if turn is None:
            rest, passed = self._hand, not self._passed
            to_beat = LEAD if self._passed else self._to_beat
        else:
            rest, to_beat, passed = after(self._hand, held_in(turn)), strength(turn), False
        if not rest:
            return True
        next_side_wins = self.solver.wins(*layout, rest, (self._role + 1) % 3, to_beat, passed)
        return next_side_wins == (self._role == AFTER_LANDLORD)
