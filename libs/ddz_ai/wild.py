"""Wild cards, for a network that was taught without them.

A hand is an ordinary one once each wild card stands for a rank. So on each turn the network values
the likely such hands, and then chooses its move as if it held the best of them.
"""

from collections.abc import Iterator
from pathlib import Path

from ddz_ai.network import chances_with_hands
from ddz_ai.turn import Turn, held_in
from ddz_engine import RANKS, Play, SeatView, legal_plays, ranks_of
from ddz_engine.combos import SHAPES
from ddz_engine.ranks import ACE, SMALL_JOKER, Counts, count_ranks, spell

_CHAINS = SHAPES["straight"], SHAPES["pair_chain"], SHAPES["plane"]
_MOST_WILDS_IN_A_CHAIN = 2


def turn_with_wilds(view: SeatView, turns: list[Play | None], weights: Path) -> Turn:
    """A choice among those of `turns` that suit the best use of any wild cards held."""
    if len(turns) == 1 or view.wild is None or view.wild not in ranks_of(view.hand):
        return Turn(view, turns)
    wild, (hand, _) = view.wild, best_hand(view, weights)
    in_hand = {play.ranks for play in legal_plays(hand)}
    suited = [play for play in turns if play is None or play.ranks in in_hand]
    if suited:
        return Turn(view, suited, hand)
    # Good manners have ruled out every one of them.
    return Turn(view, [min(turns, key=lambda play: held_in(play).count(wild))])


def best_hand(view: SeatView, weights: Path) -> tuple[str, float]:
    """The hand's ranks with each wild card as what it best stands for, and its chance to win.

    The wild cards are given their uses one after another, while that raises the chance.
    """
    assert view.wild is not None
    wild, hand = view.wild, ranks_of(view.hand)
    settled, spare = hand.replace(wild, ""), hand.count(wild)
    while True:
        uses = ["", *dict.fromkeys(_uses(count_ranks(settled), spare, view))]
        hands = [settled + use + wild * (spare - len(use)) for use in uses]
        chances = chances_with_hands(view, hands, weights)
        best = chances.index(max(chances))
        settled, spare = settled + uses[best], spare - len(uses[best])
        if not (uses[best] and spare):
            return spell(count_ranks(hands[best])), chances[best]


def _uses(counts: Counts, spare: int, view: SeatView) -> Iterator[str]:
    """More of a rank that is held, or a chain's gaps. Wild cards alone are only themselves."""
    for rank, count in enumerate(counts[:SMALL_JOKER]):
        if count and RANKS[rank] != view.wild:
            yield from (RANKS[rank] * more for more in range(1, min(spare, 4 - count) + 1))
    for width, length in _chains_wanted(view):
        for low in range(ACE + 2 - length):
            lacking = [RANKS[r] * (width - counts[r]) for r in range(low, low + length)]
            if 0 < len(gaps := "".join(lacking)) <= min(spare, _MOST_WILDS_IN_A_CHAIN):
                yield gaps


def _chains_wanted(view: SeatView) -> list[tuple[int, int]]:
    """The width and length of the shortest chains, and of a chain that lies on the table."""
    chains = [(shape.width, shape.lengths.start) for shape in _CHAINS]
    if (last := view.play_to_beat) and last.length > 1 and not last.is_bomb:
        chains.append((SHAPES[last.kind].width, last.length))
    return chains
