"""The modes of the game. A mode says who may bid what, who doubles, and what a peasant pays.

Each is a small immutable value that also keeps what it must remember of one game, so each word
that a player says gives the next value.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self, get_args

from ddz_engine.moves import Bid, Double
from ddz_engine.scoring import Chips, min_balance
from ddz_engine.seats import SEATS, Seat, next_seat

ModeName = Literal["classic", "rob"]
MODE_NAMES: tuple[ModeName, ...] = get_args(ModeName)

DEFAULT_CAP = 64
# Three robs, four bombs and two doubles. A higher cap would never be reached.
HIGHEST_CAP = 2 ** (3 + 4 + 2)


def legal_bids(room_bids: Sequence[Chips], stake: Chips) -> tuple[Chips, ...]:
    """The amounts that may be bid once `stake` has been: 0 to pass, then each higher bid.

    That is the classic mode's rule. `SeatView.legal_bids` answers for either mode.
    """
    return (0, *[bid for bid in room_bids if bid > stake])


class Mode(ABC):
    """To add one, subclass this, and list it in `ModeName`, `MODES` and `mode_named`."""

    __slots__ = ()
    has_doubling: ClassVar[bool] = False

    # A field of each subclass, so that a stored game says which mode it is played in.
    name: ModeName
    bids: tuple[Chips, ...]
    # One peasant wins or pays at most this many times the lowest bid.
    cap: int | None = None

    @property
    @abstractmethod
    def min_balance(self) -> Chips: ...

    @abstractmethod
    def legal_bids(self, stake: Chips) -> tuple[Chips, ...]: ...

    @abstractmethod
    def after_bid(self, bid: Bid, stake: Chips, bids_made: int) -> tuple[Self, Seat | None]:
        """Also who speaks next, if anybody. `stake` and `bids_made` include this bid."""

    def after_double(self, double: Double) -> Self:
        raise ValueError(f"the mode {self.name!r} has no doubling")

    def payment(self, peasant: Seat, landlord: Seat, worth: Chips) -> Chips:
        """What passes between the two, given the stake times the multiplier."""
        return worth


@dataclass(frozen=True, slots=True)
class Classic(Mode):
    """Each player speaks once, with one of the room's bids. Nobody doubles."""

    name: ModeName = field(default="classic", init=False)
    bids: tuple[Chips, ...]

    @property
    def min_balance(self) -> Chips:
        return min_balance(self.bids)

    def legal_bids(self, stake: Chips) -> tuple[Chips, ...]:
        return legal_bids(self.bids, stake)

    def after_bid(self, bid: Bid, stake: Chips, bids_made: int) -> tuple[Self, Seat | None]:
        is_over = bids_made == len(SEATS) or stake == self.bids[-1]
        return self, None if is_over else next_seat(bid.seat)


@dataclass(frozen=True, slots=True)
class Rob(Mode):
    """One player calls, the others may rob at twice the stake, and then all may double."""

    has_doubling: ClassVar[bool] = True

    name: ModeName = field(default="rob", init=False)
    bids: tuple[Chips, ...]
    cap: int = DEFAULT_CAP
    caller: Seat | None = None
    doubled: tuple[Seat, ...] = ()

    @property
    def base(self) -> Chips:
        return self.bids[0]

    @property
    def min_balance(self) -> Chips:
        return 2 * self.cap * self.base

    def legal_bids(self, stake: Chips) -> tuple[Chips, ...]:
        return 0, 2 * stake or self.base

    def after_bid(self, bid: Bid, stake: Chips, bids_made: int) -> tuple[Self, Seat | None]:
        mode = replace(self, caller=bid.seat) if bid.amount == self.base else self
        if bids_made < len(SEATS):
            return mode, next_seat(bid.seat)
        was_robbed = stake > self.base
        return mode, mode.caller if was_robbed and bids_made == len(SEATS) else None

    def after_double(self, double: Double) -> Self:
        return replace(self, doubled=(*self.doubled, double.seat)) if double.on else self

    def payment(self, peasant: Seat, landlord: Seat, worth: Chips) -> Chips:
        doubles = (peasant in self.doubled) + (landlord in self.doubled)
        return min(worth << doubles, self.cap * self.base)


MODES: dict[str, type[Mode]] = {"classic": Classic, "rob": Rob}


def mode_named(name: ModeName, bids: Sequence[Chips], cap: int | None = None) -> Mode:
    """The mode that a room, a `table` frame or a record describes with these three fields."""
    if not bids or min(bids) <= 0 or len(set(bids)) != len(bids):
        raise ValueError(f"a room needs one or more bids, positive and different, not {bids!r}")
    if name == "classic":
        if cap is not None:
            raise ValueError('only the mode "rob" has a cap')
        return Classic(tuple(sorted(bids)))
    if name != "rob":
        raise ValueError(f'a mode is "classic" or "rob", not {name!r}')
    if len(bids) > 1:
        raise ValueError(f'the mode "rob" has one bid, its base stake, not {list(bids)}')
    if cap is not None and not 1 <= cap <= HIGHEST_CAP:
        raise ValueError(f"a cap is from 1 to {HIGHEST_CAP} times the base stake, not {cap}")
    return Rob(tuple(bids), cap or DEFAULT_CAP)
