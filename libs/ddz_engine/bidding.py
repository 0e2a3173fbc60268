"""Which bids a room allows, and when the bidding is over."""

from collections.abc import Sequence

from ddz_engine.scoring import Chips
from ddz_engine.seats import SEATS


def checked_room_bids(bids: Sequence[Chips]) -> tuple[Chips, ...]:
    """A room's bids, low to high."""
    if not bids or min(bids) <= 0 or len(set(bids)) != len(bids):
        raise ValueError(f"a room needs one or more bids, positive and different, not {bids!r}")
    return tuple(sorted(bids))


def legal_bids(room_bids: Sequence[Chips], stake: Chips) -> tuple[Chips, ...]:
    """The amounts that may be bid once `stake` has been: 0 to pass, then each higher bid."""
    return (0, *[bid for bid in room_bids if bid > stake])


def bidding_is_over(room_bids: Sequence[Chips], stake: Chips, bids_made: int) -> bool:
    return bids_made == len(SEATS) or stake == max(room_bids)
