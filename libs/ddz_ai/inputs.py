"""What the network sees: all that the weights do, the cards themselves, and the others' conduct."""

from ddz_ai.clues import Clues, conduct_by_role
from ddz_ai.features import describe
from ddz_ai.packed import ONE, Packed, held, ranks_in
from ddz_ai.plans import plan
from ddz_ai.situation import LANDLORD, Choice, Situation
from ddz_engine.ranks import ACE

_RANKS = range(len(ONE))
_FEW_CARDS = (1, 2, 3, 4, 6)


def of_situation(situation: Situation, clues: Clues) -> list[float]:
    role, hand, unseen, sizes, last, _ = situation
    # First the opponent to fear most; then the other one, or the partner.
    others = sorted((1, 2), key=sizes.__getitem__) if role == LANDLORD else [LANDLORD, 3 - role]
    conduct = conduct_by_role(clues.history)
    own = plan(hand)
    numbers: list[float] = [role == 0, role == 1, role == 2, others[0] == (role + 1) % 3]
    numbers += [last is None, situation.follows_partner]
    numbers += [last.size == 1, last.size == 2, last.low / 14] if last else [0, 0, 0]
    numbers += [sizes[role] / 10, own.cost / 2, len(own.plays) / 4]
    for other in others:
        numbers += [sizes[other] / 10, *[sizes[other] <= few for few in _FEW_CARDS]]
        numbers += conduct[other].numbers()
    numbers += _counts(unseen) + _counts(clues.landlord_holds)[ACE:]
    numbers += [held(unseen, width).bit_count() / 3 for width in (2, 3, 4)]
    return numbers


def of_choices(situation: Situation, among: tuple[Choice, ...]) -> list[list[float]]:
    rows = []
    for play, features in zip(among, describe(situation, among), strict=True):
        left = situation.hand - play.cards if play else situation.hand
        row = [*features, *_counts(left), *_standing(left, situation.unseen)]
        row += [_share_above(situation.unseen, play.width, play.low) if play else 0]
        row += [play is not None and play.low == rank for rank in _RANKS[ACE - 1 :]]
        rows.append(row)
    return rows


def _counts(cards: Packed) -> list[float]:
    return [(cards >> 4 * rank & 15) / 2 for rank in _RANKS]


def _standing(hand: Packed, unseen: Packed) -> list[float]:
    """For its singles, then its pairs: how many, and how its two worst and two best stand."""
    numbers: list[float] = []
    for width in (1, 2):
        ranks = [play.low for play in plan(hand).plays if play.size == play.width == width]
        above = sorted([_share_above(unseen, width, rank) for rank in ranks])
        numbers += [len(above) / 3, *[*above, 1, 1][:2], *[0, 0, *above][-2:]]
    return numbers


def _share_above(unseen: Packed, width: int, rank: int) -> float:
    """Of the unseen ranks that could make such a set."""
    ranks = held(unseen, width)
    return (ranks >> 4 * rank + 4).bit_count() / (len(ranks_in(ranks)) + 1)
