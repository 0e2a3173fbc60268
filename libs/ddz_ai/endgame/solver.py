"""Who wins with all three hands face up, if nobody makes a mistake.

Hands are rank strings, low to high. A play is reduced to its strength, a number that says what it
beats, so that positions which differ only in kickers already played are solved once.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from ddz_ai.turn import held_in
from ddz_engine import Kind, Play, WildPlay, classify_wild, legal_plays, wild_plays
from ddz_engine.combos import SHAPES

# A role is a seat's place, counted from the landlord in the order of play.
LANDLORD, AFTER_LANDLORD, BEFORE_LANDLORD = range(3)
_NEXT_ROLE = (AFTER_LANDLORD, BEFORE_LANDLORD, LANDLORD)

LEAD = 0  # The strength to beat when the table is empty.
_KINDS: tuple[Kind, ...] = (*SHAPES, "rocket", "soft_bomb", "pure_bomb")

# A play's strength, and the hand that it leaves.
Option = tuple[int, str]


class OutOfNodes(Exception):
    """The search has looked at as many positions as it may."""


def strength(play: Play) -> int:
    """Its kind, length and rank in one number, which is quicker to look up than a `Play`."""
    return _KINDS.index(play.kind) << 8 | play.length << 4 | play.low


@cache
def play_of(packed: int) -> Play:
    """Without its cards, which make no difference to what beats it."""
    return Play(_KINDS[packed >> 8], "", low=packed & 15, length=packed >> 4 & 15)


def after(hand: str, ranks: str) -> str:
    """The hand less those of the ranks that it holds."""
    for rank in ranks:
        hand = hand.replace(rank, "", 1)
    return hand


@lru_cache(maxsize=8192)
def options(hand: str, to_beat: int, wild: str | None) -> tuple[Option, ...]:
    """The hand's plays. Those that leave the fewest ranks come first, since they most often win."""
    last = None if to_beat == LEAD else play_of(to_beat)
    plays: Sequence[Play] = [*_every_way(hand, wild, last)] if wild else legal_plays(hand, last)
    found = dict.fromkeys([(strength(play), after(hand, held_in(play))) for play in plays])
    return tuple(sorted(found, key=lambda option: len(set(option[1]))))


def _every_way(hand: str, wild: str, last: Play | None) -> Iterator[WildPlay]:
    """Also with needless wild cards, since a two is a better last card than a wild three."""
    for play in wild_plays(hand, wild, last):
        yield play
        naturals = play.held.replace(wild, "")
        for more in range(1, hand.count(wild) - play.held.count(wild) + 1):
            for kept in dict.fromkeys(combinations(naturals, more)):
                held = play.held
                for rank in kept:
                    held = held.replace(rank, wild, 1)
                way = classify_wild(held, play.ranks, wild)
                if way and (last is None or way.beats(last)):
                    yield way


class Solver:
    """Remembers what it has solved, and raises `OutOfNodes` once `nodes` positions are spent."""

    def __init__(self, nodes: int, wild: str | None = None) -> None:
        self.nodes_spent = 0
        self._most_nodes, self._wild = nodes, wild
        self._solved: dict[tuple[str, str, str, int, int, bool], bool] = {}

    def wins(
        self, hand: str, second: str, third: str, role: int, to_beat: int, passed: bool
    ) -> bool:
        """Whether the side of `hand`, which is to move, wins. `passed`: `third` has just passed."""
        choices = options(hand, to_beat, self._wild)
        if choices and not choices[0][1]:
            return True
        next_role, next_is_partner = _NEXT_ROLE[role], role == AFTER_LANDLORD
        after_a_pass = LEAD if passed else to_beat
        if not choices:
            won = self.wins(second, third, hand, next_role, after_a_pass, not passed)
            return won == next_is_partner

        position = hand, second, third, role, to_beat, passed
        if (known := self._solved.get(position)) is not None:
            return known
        if self.nodes_spent >= self._most_nodes:
            raise OutOfNodes
        self.nodes_spent += 1
        for played, rest in choices:
            if self.wins(second, third, rest, next_role, played, False) == next_is_partner:
                won = True
                break
        else:
            won = to_beat != LEAD and (
                self.wins(second, third, hand, next_role, after_a_pass, not passed)
                == next_is_partner
            )
        self._solved[position] = won
        return won
