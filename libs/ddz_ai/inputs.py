"""What the network is shown, one byte an input. Suits and bids play no part.

A set of cards is 54 flags: at least 1, 2, 3 and 4 threes, and so on up to twos, then each joker.
Where an input goes by seat, the order is this seat, the next to play, and the previous.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import getitem, sub
from typing import NamedTuple

from ddz_ai.turn import Choice, choices_in
from ddz_engine import DECK, RANKS, Card, Pass, Play, PlayCards, SeatView, ranks_of
from ddz_engine.combos import SHAPES, as_play
from ddz_engine.seats import SEATS

KINDS = ("pass", *SHAPES, "rocket", "kicker")
VIEW_SIZE, CHOICE_SIZE = 864, 128
TURNS_REMEMBERED = 8
# The rows of a seat's conduct, each with a flag for every rank. A pass counts only if it was on a
# play of the other side, and is marked at that play's lowest body rank.
CONDUCT = ("single", "pair", "kicker", "passed single", "passed pair", "passed other")


class ViewInputs(NamedTuple):
    """While kickers are being chosen, this turn's cards count as played and lie on the table."""

    hand: bytes  # A set.
    unseen: bytes  # A set: the other two hands together.
    played: bytes  # A set for each seat.
    kitty_unplayed: bytes  # A set: the kitty, less the ranks that the landlord has played.
    chosen: bytes  # A set: this turn's cards so far.
    last_two_turns: bytes  # A set each, the latest first, and empty for a pass.
    six_earlier_turns: bytes  # Counts by rank.
    conduct: bytes  # For the next seat and the previous.
    cards_left: bytes  # For each seat: more than 0, … 19.
    role: bytes  # One of: landlord, after the landlord, before the landlord.
    table_kind: bytes  # One of KINDS but the kicker; "pass" for a lead.
    table_rank: bytes  # The lowest of the body, and none for a lead.
    table_owner: bytes  # One of the seats; this one for a lead.
    kickers_owed: bytes  # More than 0, … 4.
    bombs: bytes  # More than 0, … 3.
    landlord_plays: bytes  # More than 0, 1, 2.


def view_inputs(
    view: SeatView, chosen: Sequence[Choice] = (), kickers_owed: int = 0, hand: str = ""
) -> ViewInputs:
    """`hand` is the ranks that the seat's cards stand for, if not their own."""
    assert view.landlord is not None
    me, landlord, past = view.seat, view.landlord, _Past(view)
    others = (me + 1) % 3, (me + 2) % 3
    chosen_ranks, held = _ranks_in(chosen), ranks_of(view.hand)
    unseen = _less(_WHOLE_DECK, "".join([held, *past.played]))
    past.played[me] += chosen_ranks
    kind, low, owner = "pass", None, me
    if chosen:
        kind, low = chosen[0].kind, RANKS.index(chosen_ranks[0])
        past.landlord_plays += me == landlord
    elif view.last_play and view.last_seat is not None:
        to_beat = as_play(view.last_play)
        kind, low, owner = to_beat.kind, to_beat.low, view.last_seat

    left = _hand_after(hand or held, chosen)
    kitty = _less(_count(ranks_of(view.kitty or ())), past.played[landlord])
    turns = [_count(ranks) for ranks in past.turns[: -TURNS_REMEMBERED - 1 : -1]]
    cards_left = sum(left), *[view.cards_left[seat] for seat in others]
    return ViewInputs(
        hand=_card_set(left),
        unseen=_card_set(unseen),
        played=b"".join([_card_set(_count(past.played[seat])) for seat in (me, *others)]),
        kitty_unplayed=_card_set([max(count, 0) for count in kitty]),
        chosen=_card_set(_count(chosen_ranks)),
        last_two_turns=b"".join(map(_card_set, turns[:2])),
        six_earlier_turns=b"".join(turns[2:]),
        conduct=b"".join([past.conduct[seat] for seat in others]),
        cards_left=b"".join([_more_than(count, 20) for count in cards_left]),
        role=_one_of((me - landlord) % 3, 3),
        table_kind=_one_of(KINDS.index(kind), len(KINDS) - 1),
        table_rank=_one_of(low, len(RANKS)),
        table_owner=_one_of((owner - me) % 3, 3),
        kickers_owed=_more_than(kickers_owed, 5),
        bombs=_more_than(past.bombs, 4),
        landlord_plays=_more_than(past.landlord_plays, 3),
    )


def with_hand(inputs: ViewInputs, hand: str) -> ViewInputs:
    """The same view, where the seat's cards stand for these ranks."""
    return inputs._replace(hand=_card_set(_count(hand)))


def choice_inputs(ranks: str, chosen: Sequence[Choice], options: Iterable[Choice]) -> bytes:
    """For each option in turn: the hand that it leaves, its cards, its kind, and how near out."""
    hand = _hand_after(ranks, chosen)
    held, groups = sum(hand), []
    for option in options:
        groups += [
            _card_set(_less(hand, option.ranks)),
            _cards_and_kind(option),
            _at_most(held - len(option.ranks), 4),
        ]
    return b"".join(groups)


class _Past:
    """What the turns so far have shown."""

    def __init__(self, view: SeatView) -> None:
        self.played = ["" for _ in SEATS]
        self.conduct = [bytearray(len(CONDUCT) * len(RANKS)) for _ in SEATS]
        self.turns = [""] * TURNS_REMEMBERED
        self.bombs = self.landlord_plays = 0
        owner, mark_if_passed = None, 0
        for move in view.history:
            if isinstance(move, PlayCards):
                play, held, marks, mark_if_passed = _read(move.cards, move.stands_for)
                owner = move.seat
                self.played[owner] += held
                self.turns.append(play.ranks)
                self.bombs += play.is_bomb
                self.landlord_plays += owner == view.landlord
                for mark in marks:
                    self.conduct[owner][mark] = 1
            elif isinstance(move, Pass):
                self.turns.append("")
                if view.landlord in (move.seat, owner):
                    self.conduct[move.seat][mark_if_passed] = 1


@lru_cache(maxsize=4096)
def _read(cards: tuple[Card, ...], stands_for: str | None) -> tuple[Play, str, list[int], int]:
    """The play, its cards' own ranks, its flags of conduct, and the flag that a pass on it sets."""

    def flag(row: str, rank: int) -> int:
        return CONDUCT.index(row) * len(RANKS) + rank

    held = ranks_of(cards)
    play = as_play(stands_for or held)
    marks = [
        flag(kind, RANKS.index(ranks[0])) for kind, ranks in choices_in(play) if kind in CONDUCT
    ]
    if_passed = flag(f"passed {play.kind if play.kind in CONDUCT else 'other'}", play.low)
    return play, held, marks, if_passed


def _ranks_in(choices: Iterable[Choice]) -> str:
    return "".join([choice.ranks for choice in choices])


def _hand_after(hand: str, chosen: Iterable[Choice]) -> list[int]:
    return _less(_count(hand), _ranks_in(chosen))


@lru_cache(maxsize=4096)
def _count(ranks: str) -> bytes:
    return bytes(map(ranks.count, RANKS))


def _less(counts: Iterable[int], ranks: str) -> list[int]:
    return list(map(sub, counts, _count(ranks)))


def _card_set(counts: Iterable[int]) -> bytes:
    return b"".join(map(getitem, _FLAGS_BY_RANK_AND_COUNT, counts))


@cache
def _cards_and_kind(choice: Choice) -> bytes:
    return _card_set(_count(choice.ranks)) + _one_of(KINDS.index(choice.kind), len(KINDS))


@cache
def _one_of(index: int | None, size: int) -> bytes:
    return bytes(index == place for place in range(size))


@cache
def _more_than(count: int, size: int) -> bytes:
    return bytes(count > place for place in range(size))


@cache
def _at_most(count: int, size: int) -> bytes:
    return bytes(count <= place for place in range(size))


_WHOLE_DECK = _count(ranks_of(DECK))
# With wild cards, a seat may play a rank eight times.
_FLAGS_BY_RANK_AND_COUNT = [[_more_than(count, most) for count in range(9)] for most in _WHOLE_DECK]
