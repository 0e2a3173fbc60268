"""Every play that a hand can make, generated from its rank counts.

Hands seldom repeat, but their parts do. So the caches here hold parts: the bodies within a run of
ranks, and the plays made from one body. They fill as plays are met, and the rules bound them, as
there are only 27,471 plays.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from ddz_engine.combos import ROCKET, SHAPES, Kind, Play, as_play
from ddz_engine.ranks import (
    ACE,
    BIG_JOKER,
    RANKS,
    SMALL_JOKER,
    Counts,
    Rank,
    count_hand,
    holds_rocket,
)

Kickers = tuple[Rank, ...]

_KINDS_WITH_KICKERS: dict[Kind, tuple[Kind, Kind]] = {
    "trio": ("trio_single", "trio_pair"),
    "plane": ("plane_singles", "plane_pairs"),
    "bomb": ("four_singles", "four_pairs"),
}


def legal_plays(hand: str, last: Play | str | None = None) -> list[Play]:
    """Every lead, once each; given a last play, every answer to it. Never a pass."""
    counts = count_hand(hand)
    return _leads(counts) if last is None else answers(counts, as_play(last))


def answers(counts: Counts, last: Play) -> list[Play]:
    """The plays that beat `last`: its own kind low to high, then bombs, then the rocket."""
    if last.kind == "rocket":
        return []
    shape = SHAPES[last.kind]
    higher = _held(counts, shape.width, range(last.low + 1, len(RANKS)))
    plays = [body for body in _bodies(higher, shape.width) if body.length == last.length]
    if plays and shape.kicker_width:
        spare = _held(counts, shape.kicker_width, range(len(RANKS)))
        plays = [play for body in plays for play in _with_kickers(body, last.kind, spare, counts)]
    if last.kind != "bomb" and 4 in counts:
        plays += _bodies(_held(counts, 4, range(SMALL_JOKER)), 4)
    if holds_rocket(counts):
        plays.append(ROCKET)
    return plays


def bare_play(kind: Kind, low: Rank, length: int) -> Play:
    """The play of a kind that takes no kickers."""
    return _plays_by_kickers(kind, low, length)[()]


def play_with_kickers(kind: Kind, low: Rank, length: int, kickers: Kickers) -> Play:
    """The kickers must be ones that the rules allow."""
    return _plays_by_kickers(kind, low, length)[kickers]


def _leads(counts: Counts) -> list[Play]:
    singles = _held(counts, 1, range(len(RANKS)))
    pairs = _held(counts, 2, singles)
    plays = _bodies(singles, 1) + _bodies(pairs, 2)
    for width in range(3, max(counts) + 1):
        for body in _bodies(_held(counts, width, pairs), width):
            plays.append(body)
            with_singles, with_pairs = _KINDS_WITH_KICKERS[body.kind]
            plays += _with_kickers(body, with_singles, singles, counts)
            plays += _with_kickers(body, with_pairs, pairs, counts)
    if holds_rocket(counts):
        plays.append(ROCKET)
    return plays


def _held(counts: Counts, width: int, among: Iterable[Rank]) -> list[Rank]:
    return [rank for rank in among if counts[rank] >= width]


def _bodies(held: list[Rank], width: int) -> list[Play]:
    """The plays without kickers that take `width` cards of some of these rising ranks."""
    bodies: list[Play] = []
    if not held:
        return bodies
    low = end = held[0]
    for rank in held:
        if rank != end:
            bodies += _bodies_in_run(low, end, width)
            low = rank
        end = rank + 1
    bodies += _bodies_in_run(low, end, width)
    return bodies


@cache
def _bodies_in_run(start: Rank, end: Rank, width: int) -> tuple[Play, ...]:
    return tuple(
        bare_play(kind, low, length)
        for kind, shape in SHAPES.items()
        if shape.width == width and not shape.kicker_width
        for length in shape.lengths
        for low in range(start, end - length + 1)
        if length == 1 or low + length - 1 <= ACE
    )


def _with_kickers(body: Play, kind: Kind, held: list[Rank], counts: Counts) -> Iterable[Play]:
    """The body with each choice of kickers from `held`, the ranks that are wide enough."""
    shape = SHAPES[kind]
    if body.length not in shape.lengths:
        return ()
    first = held.index(body.low)
    spare = held[:first] + held[first + body.length :]
    wanted = body.length * shape.kickers_per_rank
    choices: Iterable[Kickers]
    if shape.kicker_width == 2 or wanted == 1:
        choices = combinations(spare, wanted)
    else:
        choices = _several_singles(body, spare, counts, wanted)
    return map(_plays_by_kickers(kind, body.low, body.length).__getitem__, choices)


def _several_singles(body: Play, spare: list[Rank], counts: Counts, wanted: int) -> list[Kickers]:
    """Single kickers may repeat, but not four times, nor three where that extends the plane."""
    singles = []
    for rank in spare:
        most = counts[rank]
        if most > 2:
            extends_plane = rank <= ACE and rank in (body.low - 1, body.low + body.length)
            most = 2 if extends_plane else 3
        singles += [rank] * most
    choices = list(dict.fromkeys(combinations(singles, wanted)))
    if holds_rocket(counts):
        return [kickers for kickers in choices if kickers[-2:] != (SMALL_JOKER, BIG_JOKER)]
    return choices


class _PlaysByKickers(dict[Kickers, Play]):
    """The plays of one kind with one body, each built the first time that it is looked up."""

    def __init__(self, kind: Kind, low: Rank, length: int) -> None:
        self.kind, self.low, self.length = kind, low, length

    def __missing__(self, kickers: Kickers) -> Play:
        shape = SHAPES[self.kind]
        body = [*range(self.low, self.low + self.length)] * shape.width
        ranks = "".join([RANKS[rank] for rank in sorted(body + [*kickers] * shape.kicker_width)])
        play = self[kickers] = Play(self.kind, ranks, self.low, self.length)
        return play


_plays_by_kickers = cache(_PlaysByKickers)
