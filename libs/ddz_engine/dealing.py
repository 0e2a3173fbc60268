"""The cut, and the deal and first bidder that follow from its point."""

from collections.abc import Sequence
from dataclasses import dataclass

from ddz_engine.cards import DECK, Card, ranks_of, sort_cards
from ddz_engine.seats import SEATS, Seat

HAND_SIZE = 17
KITTY_SIZE = 3

_RANKS_BY_POINT = "A23456789TJQKBR"
# Dealing goes clockwise, against the order of play. None is the kitty.
_CLOCKWISE: tuple[Seat | None, ...] = (None, 2, 1, 0)


@dataclass(frozen=True, slots=True)
class Deal:
    """Each seat's hand and the kitty, in the order dealt."""

    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    first_bidder: Seat


def cut_point(card: Card) -> int:
    """A is 1, 2 is 2, and so on up to 15 for the big joker."""
    return _RANKS_BY_POINT.index(ranks_of([card])) + 1


def deal_start(point: int) -> Seat | None:
    """The seat that gets the first card, or None for the kitty."""
    if not isinstance(point, int) or not 1 <= point <= len(_RANKS_BY_POINT):
        raise ValueError(f"a cut's point is a whole number from 1 to 15, not {point!r}")
    return _CLOCKWISE[(point - 1) % len(_CLOCKWISE)]


def deal(deck: Sequence[Card], point: int) -> Deal:
    """Deal all 54 cards, the deck's first card first, starting where the point says."""
    if sort_cards(deck) != DECK:
        found = f"{len(deck)} cards, {len(set(deck))} of them different"
        raise ValueError(f"a deck holds each of the 54 cards once; this has {found}")
    start = _CLOCKWISE.index(deal_start(point))
    with_kitty = _CLOCKWISE[start:] + _CLOCKWISE[:start]
    seats_only = tuple(place for place in with_kitty if place is not None)
    places = with_kitty * KITTY_SIZE + seats_only * (HAND_SIZE - KITTY_SIZE)
    piles: dict[Seat | None, list[Card]] = {place: [] for place in _CLOCKWISE}
    for card, place in zip(deck, places, strict=True):
        piles[place].append(card)
    return Deal(
        hands=tuple(tuple(piles[seat]) for seat in SEATS),
        kitty=tuple(piles[None]),
        first_bidder=SEATS[::-1][(point - 1) % len(SEATS)],
    )
