"""Which combination some cards are, and which play beats which."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ddz_engine.ranks import (
    ACE,
    SMALL_JOKER,
    Counts,
    Rank,
    count_ranks,
    fits_one_deck,
    holds_rocket,
    spell,
)

Kind = Literal[
    "single",
    "pair",
    "trio",
    "trio_single",
    "trio_pair",
    "straight",
    "pair_chain",
    "plane",
    "plane_singles",
    "plane_pairs",
    "four_singles",
    "four_pairs",
    "bomb",
    "rocket",
    # Only in the mode "wild", where "bomb" is a hard one.
    "soft_bomb",
    "pure_bomb",
]


@dataclass(frozen=True, slots=True)
class Shape:
    """A body of consecutive ranks, `width` cards of each, and the kickers that it carries."""

    width: int
    lengths: range = range(1, 2)
    kicker_width: int = 0
    kickers_per_rank: int = 0

    @property
    def cards_per_rank(self) -> int:
        return self.width + self.kicker_width * self.kickers_per_rank


# The longest bodies are those that fit the landlord's 20 cards, or the ranks from 3 to A.
SHAPES: dict[Kind, Shape] = {
    "single": Shape(1),
    "pair": Shape(2),
    "trio": Shape(3),
    "trio_single": Shape(3, kicker_width=1, kickers_per_rank=1),
    "trio_pair": Shape(3, kicker_width=2, kickers_per_rank=1),
    "straight": Shape(1, range(5, 13)),
    "pair_chain": Shape(2, range(3, 11)),
    "plane": Shape(3, range(2, 7)),
    "plane_singles": Shape(3, range(2, 6), kicker_width=1, kickers_per_rank=1),
    "plane_pairs": Shape(3, range(2, 5), kicker_width=2, kickers_per_rank=1),
    "four_singles": Shape(4, kicker_width=1, kickers_per_rank=2),
    "four_pairs": Shape(4, kicker_width=2, kickers_per_rank=2),
    "bomb": Shape(4),
}


@dataclass(frozen=True, slots=True)
class Play:
    """A combination. Its body is `length` consecutive ranks, the lowest being `RANKS[low]`."""

    kind: Kind
    ranks: str
    low: Rank
    length: int

    def __str__(self) -> str:
        return self.ranks

    @property
    def is_bomb(self) -> bool:
        """Whether it beats other kinds and doubles the stake: a bomb or the rocket."""
        return self.kind == "bomb" or self.kind == "rocket"

    def beats(self, last: "Play") -> bool:
        if self.is_bomb != last.is_bomb:
            return self.is_bomb
        # The rocket needs no case of its own: its body lies above every bomb's.
        comparable = self.is_bomb or (self.kind == last.kind and self.length == last.length)
        return comparable and self.low > last.low


ROCKET = Play("rocket", "BR", SMALL_JOKER, 2)


@lru_cache(maxsize=4096)
def classify(ranks: str) -> Play | None:
    """The one combination that these ranks make, or None where they make none."""
    counts = count_ranks(ranks)
    if not ranks or not fits_one_deck(counts):
        return None
    if holds_rocket(counts):
        return ROCKET if len(ranks) == 2 else None
    # No kicker is wider than its body, so the commonest ranks are where a body must lie.
    width = max(counts)
    for low, length in _runs(counts, width):
        for kind, shape in SHAPES.items():
            if (
                shape.width == width
                and length in shape.lengths
                and length * shape.cards_per_rank == len(ranks)
                and (shape.kicker_width != 2 or counts.count(2) == length * shape.kickers_per_rank)
            ):
                return Play(kind, spell(counts), low, length)
    return None


def beats(play: Play | str, last: Play | str) -> bool:
    """Whether `play` may follow `last`. Ranks that are no combination beat nothing."""
    to_beat = as_play(last)
    answer = play if isinstance(play, Play) else classify(play)
    return answer is not None and answer.beats(to_beat)


def as_play(play: Play | str) -> Play:
    """Read a play that has to be a combination."""
    read = play if isinstance(play, Play) else classify(play)
    if read is None:
        raise ValueError(f"{play!r} is not a combination")
    return read


def _runs(counts: Counts, width: int) -> list[tuple[Rank, int]]:
    """The lowest rank and length of each run of ranks held exactly `width` times.

    Runs are taken whole, which is why three alike cannot be kickers of a plane that they extend.
    """
    runs: list[tuple[Rank, int]] = []
    for rank, count in enumerate(counts):
        if count != width:
            continue
        if 0 < rank <= ACE and counts[rank - 1] == width:
            low, length = runs.pop()
            runs.append((low, length + 1))
        else:
            runs.append((rank, 1))
    return runs
