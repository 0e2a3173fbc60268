"""Cards as the protocol writes them: rank then suit ("3S"), and the jokers "BJ" and "RJ"."""

from collections.abc import Iterable

from ddz_engine.ranks import RANKS, SMALL_JOKER, count_ranks

Card = str

DECK: tuple[Card, ...] = (
    *(rank + suit for rank in RANKS[:SMALL_JOKER] for suit in "SHDC"),
    "BJ",
    "RJ",
)

_PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}


def sort_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards from low to high; within a rank, in the order of DECK."""
    try:
        return tuple(sorted(cards, key=_PLACE_IN_DECK.__getitem__))
    except KeyError as unknown:
        raise ValueError(f"{unknown} is not a card such as '3S', 'TH' or 'BJ'") from None


def ranks_of(cards: Iterable[Card]) -> str:
    """The cards' rank string, low to high, with the jokers as B and R."""
    return "".join([card[0] for card in sort_cards(cards)])


def pick_cards(hand: Iterable[Card], ranks: str) -> tuple[Card, ...]:
    """Cards from the hand that have these ranks, low to high."""
    wanted = dict(zip(RANKS, count_ranks(ranks), strict=True))
    picked = []
    for card in sort_cards(hand):
        if wanted[card[0]]:
            wanted[card[0]] -= 1
            picked.append(card)
    if len(picked) != len(ranks):
        raise ValueError(f"the hand does not hold {ranks!r}")
    return tuple(picked)
