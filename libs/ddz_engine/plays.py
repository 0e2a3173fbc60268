"""Every play that a hand can make, generated from its rank counts."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from ddz_engine.combos import ROCKET, SHAPES, Kind, Play, Shape, as_play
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


def legal_plays(hand: str, last: Play | str | None = None) -> list[Play]:
    """Every lead, once each; given a last play, every answer to it. Never a pass."""
    counts = count_hand(hand)
    return _leads(counts) if last is None else answers(counts, as_play(last))


def answers(counts: Counts, last: Play) -> list[Play]:
    """The plays that beat `last`: its own kind low to high, then bombs, then the rocket."""
    if last.kind == "rocket":
        return []
    plays = _plays_of(counts, last.kind, last.length, last.low + 1)
    if last.kind != "bomb" and 4 in counts:
        plays += _plays_of(counts, "bomb", 1, 0)
    if holds_rocket(counts):
        plays.append(ROCKET)
    return plays


@lru_cache(maxsize=4096)
def compose(kind: Kind, low: Rank, length: int, kickers: tuple[Rank, ...] = ()) -> Play:
    """The play with this body and these kickers. Cached, as a few hundred plays make up most."""
    shape = SHAPES[kind]
    ranks = [*range(low, low + length)] * shape.width + [*kickers] * shape.kicker_width
    return Play(kind, "".join([RANKS[rank] for rank in sorted(ranks)]), low, length)


def _leads(counts: Counts) -> list[Play]:
    plays = []
    widest = max(counts)
    for kind, shape in SHAPES.items():
        if shape.width > widest:
            continue
        for length in shape.lengths:
            found = _plays_of(counts, kind, length, 0)
            if not found:
                break  # A longer play of this kind would contain a shorter one.
            plays += found
    if holds_rocket(counts):
        plays.append(ROCKET)
    return plays


def _plays_of(counts: Counts, kind: Kind, length: int, lowest: Rank) -> list[Play]:
    """The plays of one kind and length whose body starts at `lowest` or above."""
    shape = SHAPES[kind]
    width = shape.width
    plays = []
    run = 0
    for top in range(lowest, (BIG_JOKER if length == 1 else ACE) + 1):
        run = run + 1 if counts[top] >= width else 0
        if run < length:
            continue
        low = top - length + 1
        if shape.kicker_width:
            choices = _kicker_choices(counts, shape, low, length)
            plays += [compose(kind, low, length, kickers) for kickers in choices]
        else:
            plays.append(compose(kind, low, length))
    return plays


def _kicker_choices(
    counts: Counts, shape: Shape, low: Rank, length: int
) -> Iterable[tuple[Rank, ...]]:
    wanted = length * shape.kickers_per_rank
    spare = [
        rank
        for rank, count in enumerate(counts)
        if count >= shape.kicker_width and not low <= rank < low + length
    ]
    if shape.kicker_width == 2 or wanted == 1:
        return combinations(spare, wanted)
    singles = []
    for rank in spare:
        extends_plane = rank <= ACE and rank in (low - 1, low + length)
        singles += [rank] * min(counts[rank], wanted, 2 if extends_plane else 3)
    distinct = dict.fromkeys(combinations(singles, wanted))
    return [kickers for kickers in distinct if kickers[-2:] != (SMALL_JOKER, BIG_JOKER)]
