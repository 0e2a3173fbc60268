"""Ranks without suits: the strings that name them and the counts that the rules work on."""

from collections.abc import Sequence

RANKS = "3456789TJQKA2BR"

Rank = int
"""An index into RANKS, so that a higher rank is a larger number."""

Counts = Sequence[int]
"""How many cards there are of each rank, indexed by Rank."""

ACE, TWO, SMALL_JOKER, BIG_JOKER = (RANKS.index(letter) for letter in "A2BR")


def count_ranks(ranks: str) -> list[int]:
    """Count a rank string, which may come in any order."""
    if not isinstance(ranks, str):
        raise ValueError(f"ranks are a string such as '33344', not {ranks!r}")
    counts = list(map(ranks.count, RANKS))
    if sum(counts) != len(ranks):
        unknown = "".join(sorted(set(ranks) - set(RANKS)))
        raise ValueError(f"{ranks!r} holds {unknown!r}, but the ranks are {RANKS}")
    return counts


def fits_one_deck(counts: Counts) -> bool:
    return max(counts) <= 4 and counts[SMALL_JOKER] <= 1 and counts[BIG_JOKER] <= 1


def count_hand(hand: str) -> list[int]:
    """Count a rank string that somebody could hold."""
    counts = count_ranks(hand)
    if not fits_one_deck(counts):
        raise ValueError(f"the hand {hand!r} holds more of a rank than the deck does")
    return counts


def spell(counts: Counts) -> str:
    """The rank string of these counts, low to high."""
    return "".join([letter * count for letter, count in zip(RANKS, counts, strict=True)])


def without(counts: Counts, ranks: str) -> tuple[int, ...]:
    """What is left once these ranks, which must be held, are taken out."""
    left = list(counts)
    for letter in ranks:
        left[RANKS.index(letter)] -= 1
    return tuple(left)


def holds_rocket(counts: Counts) -> bool:
    return counts[SMALL_JOKER] > 0 and counts[BIG_JOKER] > 0
