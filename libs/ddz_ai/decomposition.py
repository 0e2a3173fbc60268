"""How hard a hand is to get rid of, from the best way to split it into combinations.

A hand's burden is roughly the number of times that it must win the lead: a low single adds more
than one, and a card that wins the lead back takes some away. The weights are first guesses.
"""

from functools import lru_cache

from ddz_engine import RANKS

PackedHand = int
"""A hand's rank counts, four bits each with the threes lowest, so that playing is subtracting."""

_BITS = 4
_MASK = (1 << _BITS) - 1
_ONE_CARD = {letter: 1 << _BITS * rank for rank, letter in enumerate(RANKS)}
_ACE = RANKS.index("A")
_ROCKET = _ONE_CARD["B"] + _ONE_CARD["R"]

# By how many of a rank are played together, then by rank. A trio's includes shedding a kicker.
_SET_BURDEN = {
    1: (1.3, 1.27, 1.23, 1.18, 1.12, 1.05, 0.97, 0.88, 0.77, 0.63, 0.45, 0.15, -0.35, -0.7, -1.1),
    2: (1.25, 1.2, 1.14, 1.07, 1.0, 0.9, 0.8, 0.68, 0.55, 0.38, 0.15, -0.2, -0.8),
    3: (0.1, 0.05, 0.0, -0.05, -0.1, -0.17, -0.25, -0.35, -0.45, -0.6, -0.75, -1.0, -1.5),
    4: (-1.5,) * 12 + (-2.0,),
}
_ROCKET_BURDEN = -2.2
# By cards of each rank: the shortest chain, its burden, and what each further rank adds.
_CHAINS = {1: (5, 0.7, -0.05), 2: (3, 0.5, -0.05), 3: (2, -1.4, -0.8)}
_CHAIN_BURDEN_PER_RANK = -0.06


@lru_cache(maxsize=4096)
def pack(ranks: str) -> PackedHand:
    return sum(map(_ONE_CARD.__getitem__, ranks))


@lru_cache(maxsize=65536)
def burden(hand: PackedHand) -> float:
    """The least total burden over all ways to split the hand. Lower is better."""
    if hand == 0:
        return 0.0
    if hand == _ROCKET:
        return _ROCKET_BURDEN
    # The lowest rank has to go somewhere: with the rest of its rank, or at the foot of a chain.
    low = ((hand & -hand).bit_length() - 1) // _BITS
    count = _count(hand, low)
    best = _SET_BURDEN[count][low] + burden(hand - (count << _BITS * low))
    for width, (shortest, base, per_extra_rank) in _CHAINS.items():
        rest = hand
        for top in range(low, _ACE + 1):
            if _count(hand, top) < width:
                break
            rest -= width << _BITS * top
            extra_ranks = top - low + 1 - shortest
            if extra_ranks >= 0:
                chain = base + per_extra_rank * extra_ranks + _CHAIN_BURDEN_PER_RANK * low
                best = min(best, chain + burden(rest))
    return best


def _count(hand: PackedHand, rank: int) -> int:
    return (hand >> _BITS * rank) & _MASK
