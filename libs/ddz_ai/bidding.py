"""What to bid, from the strength of the 17 cards."""

from ddz_ai.decomposition import burden, pack
from ddz_engine import Chips, SeatView, legal_bids, ranks_of

# About three hands in five are worth the lowest bid, so three bots seldom all pass.
_HEAVIEST_TO_BID = 3.6
_HEAVIEST_FOR_TOP_BID = 1.0


def choose_bid(view: SeatView) -> Chips:
    """The bid that the hand is worth, or 0 where that is nothing or has been reached."""
    weight = burden(pack(ranks_of(view.hand)))
    if weight > _HEAVIEST_TO_BID:
        return 0
    confidence = (_HEAVIEST_TO_BID - weight) / (_HEAVIEST_TO_BID - _HEAVIEST_FOR_TOP_BID)
    worth = view.room_bids[int(min(confidence, 1.0) * (len(view.room_bids) - 1))]
    return worth if worth in legal_bids(view.room_bids, view.stake) else 0
