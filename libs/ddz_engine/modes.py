"""The modes of the game. A mode says who may bid what, who doubles, what some cards are
as a play, and what a peasant pays.

Each is a small immutable value that also keeps what it must remember of one game, so each move
gives the next value.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self, get_args

from ddz_engine.cards import sort_cards
from ddz_engine.combos import Play, as_play, classify
from ddz_engine.moves import Bid, Double, IllegalMove, PlayCards
from ddz_engine.scoring import Chips, min_balance
from ddz_engine.seats import SEATS, Seat, next_seat
from ddz_engine.wild.combos import check_wild, classify_wild, play_in

ModeName = Literal["classic", "rob", "wild"]
MODE_NAMES: tuple[ModeName, ...] = get_args(ModeName)

DEFAULT_CAP = 64
# Three robs, four bombs and two doubles. Only an open hand can reach a higher cap: twice this.
HIGHEST_CAP = 2 ** (3 + 4 + 2)


def legal_bids(room_bids: Sequence[Chips], stake: Chips) -> tuple[Chips, ...]:
    """The amounts that may be bid once `stake` has been: 0 to pass, then each higher bid.

    That is the classic mode's rule. `SeatView.legal_bids` answers for any mode.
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
    # Whether the landlord may show the hand, and whether they have.
    open_hand: bool = False
    is_open: bool = False
    # A secret until there is a landlord, so read `Game.wild` instead.
    hidden_wild: str | None = None
    # How many of the bombs played so far count twice.
    heavy_bombs: int = 0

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

    def with_wild(self, wild: str | None) -> Self:
        """For a deal that has drawn this rank, which only the mode "wild" takes any notice of."""
        return self

    def after_play(self, move: PlayCards, last_play: str | None) -> tuple[Self, Play]:
        """Also what the cards are. Raises IllegalMove if they may not follow `last_play`."""
        ranks = "".join([card[0] for card in move.cards])
        play = classify(ranks) if move.stands_for in (None, ranks) else None
        return self, _following(play, None if last_play is None else as_play(last_play))

    def written(self, move: PlayCards) -> PlayCards:
        """A legal play as a history has it: its cards low to high."""
        return PlayCards(move.seat, sort_cards(move.cards))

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
    open_hand: bool = False
    is_open: bool = False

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
        mode = replace(self, is_open=True) if double.open else self
        return replace(mode, doubled=(*self.doubled, double.seat)) if double.on else mode

    def payment(self, peasant: Seat, landlord: Seat, worth: Chips) -> Chips:
        doubles = (peasant in self.doubled) + (landlord in self.doubled) + self.is_open
        return min(worth << doubles, self.cap * self.base)


@dataclass(frozen=True, slots=True)
class Wild(Rob):
    """As `Rob`, and the four cards of one rank may stand for others."""

    name: ModeName = field(default="wild", init=False)
    hidden_wild: str | None = None
    heavy_bombs: int = 0
    # A game's `last_play` has only ranks, which do not tell a soft bomb from a hard one.
    last_is_soft: bool = False

    def with_wild(self, wild: str | None) -> Self:
        if wild is not None:
            check_wild(wild)
        return replace(self, hidden_wild=wild)

    def after_play(self, move: PlayCards, last_play: str | None) -> tuple[Self, Play]:
        wild, last = self.hidden_wild, None
        if wild is None:
            raise ValueError('a game in the mode "wild" needs its wild rank')
        if last_play is not None:
            held = wild + last_play[1:] if self.last_is_soft else last_play
            last = classify_wild(held, last_play, wild)
        play = _following(play_in(move, wild), last)
        is_soft = play.kind == "soft_bomb"
        heavy_bombs = self.heavy_bombs + (play.is_bomb and not is_soft)
        return replace(self, heavy_bombs=heavy_bombs, last_is_soft=is_soft), play

    def written(self, move: PlayCards) -> PlayCards:
        """It also says what each stands for, even where that is itself."""
        meant, cards = dict(zip(move.cards, move.ranks, strict=True)), sort_cards(move.cards)
        return PlayCards(move.seat, cards, "".join([meant[card] for card in cards]))


def _following(play: Play | None, last: Play | None) -> Play:
    if play is None:
        raise IllegalMove("not_a_combination")
    if last is not None and not play.beats(last):
        raise IllegalMove("does_not_beat")
    return play


MODES: dict[str, type[Mode]] = {"classic": Classic, "rob": Rob, "wild": Wild}


def mode_named(
    name: ModeName, bids: Sequence[Chips], cap: int | None = None, open_hand: bool = False
) -> Mode:
    """The mode that a room, a `table` frame or a record describes with these four fields."""
    if not bids or min(bids) <= 0 or len(set(bids)) != len(bids):
        raise ValueError(f"a room needs one or more bids, positive and different, not {bids!r}")
    if name == "classic":
        if cap is not None or open_hand:
            what = "an open hand" if open_hand else "a cap"
            raise ValueError(f'only the modes "rob" and "wild" have {what}')
        return Classic(tuple(sorted(bids)))
    if name not in ("rob", "wild"):
        raise ValueError(f'a mode is "classic", "rob" or "wild", not {name!r}')
    if len(bids) > 1:
        raise ValueError(f'the mode "{name}" has one bid, its base stake, not {list(bids)}')
    highest = HIGHEST_CAP << open_hand
    if cap is not None and not 1 <= cap <= highest:
        raise ValueError(f"a cap is from 1 to {highest} times the base stake, not {cap}")
    return (Rob if name == "rob" else Wild)(tuple(bids), cap or DEFAULT_CAP, open_hand=open_hand)
