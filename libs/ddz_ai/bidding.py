"""What to bid, from the chance that the 17 cards would win as landlord."""

from math import exp
from operator import mul

from ddz_ai import weights
from ddz_ai.packed import Packed, pack, unpack
from ddz_ai.plans import plan
from ddz_engine import Chips, SeatView, ranks_of

# Below even chances a low bid still beats a game that nobody plays, or defending with that hand.
_CHANCE_FOR_LOWEST_BID = 0.42
_CHANCE_FOR_TOP_BID = 0.56


def bid_features(hand: Packed) -> list[float]:
    cost, plays, _ = plan(hand)
    ranks = unpack(hand)
    bombs = sum(play.is_bomb for play in plays)
    return [1, cost, len(plays), bombs, *(ranks.count(letter) for letter in "KA2BR")]


def chance_as_landlord(hand: Packed) -> float:
    return 1 / (1 + exp(-sum(map(mul, weights.BID, bid_features(hand)))))


def choose_bid(view: SeatView) -> Chips:
    """The bid that the hand is worth, or 0 where that is nothing or has been reached."""
    chance = chance_as_landlord(pack(ranks_of(view.hand)))
    confidence = (chance - _CHANCE_FOR_LOWEST_BID) / (_CHANCE_FOR_TOP_BID - _CHANCE_FOR_LOWEST_BID)
    if confidence < 0:
        return 0
    worth = view.room_bids[int(min(confidence, 1.0) * (len(view.room_bids) - 1))]
    return worth if worth > view.stake else 0
