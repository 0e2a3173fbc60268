"""A deal that can be checked: its key, the draws that follow from it, and the check.

Every value is lower-case hex and every hash is SHA-256 of text, so `sha256sum` can do the same.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from ddz_engine.cards import DECK, Card
from ddz_engine.dealing import cut_point, deal
from ddz_engine.seats import SEATS, Seat
from ddz_engine.wild.combos import WILD_RANKS

# Three players who are all away would otherwise pass for ever.
MOST_REDEALS = 9

# The part of a game that its proof does not bear out.
Mismatch = Literal["people", "seats", "cards"]


@dataclass(frozen=True, slots=True)
class SeatProof:
    """One person's part in a deal. `entropy` is empty if they sent none."""

    secret: str
    entropy: str


# By seat, with None for a bot.
Proof = tuple[SeatProof | None, ...]


@dataclass(frozen=True, slots=True)
class SeenDeal:
    """As much of one deal as somebody has been shown."""

    # How often three had passed before it.
    redeals: int
    cut: Card
    # The 17 cards that were dealt to a seat, in any order.
    hands: Mapping[Seat, Collection[Card]]
    kitty: Collection[Card] | None = None
    deck: Sequence[Card] | None = None
    wild: str | None = None


def commitment_of(secret: str) -> str:
    return _hash(secret)


def deal_key(proof: Iterable[SeatProof | None], redeals: int = 0) -> str:
    """The key of a game's first deal, or of the deal after so many redeals."""
    people = sorted(filter(None, proof), key=lambda person: commitment_of(person.secret))
    key = _hash(":".join(f"{person.secret}:{person.entropy}" for person in people))
    for _ in range(redeals):
        key = redeal_key(key)
    return key


def redeal_key(key: str) -> str:
    return _hash(f"{key}:redeal")


def draw_deck(key: str) -> tuple[Card, ...]:
    """The 54 cards in the order dealt."""
    return tuple(_draw(key, "deck", DECK))


def draw_cut(key: str) -> Card:
    return _draw(key, "cut", DECK)[0]


def draw_wild(key: str) -> str:
    return _draw(key, "wild", WILD_RANKS)[0]


def draw_seats(people: Iterable[SeatProof | None]) -> Proof:
    """One to three people, each in the seat that is drawn for them."""
    by_commitment = {commitment_of(person.secret): person for person in people if person}
    entrants = [*by_commitment, "bot1", "bot2"][: len(SEATS)]
    return tuple(map(by_commitment.get, _draw(deal_key(by_commitment.values()), "seat", entrants)))


def find_mismatch(
    proof: Proof, *, bots: Sequence[bool], has_drawn_seats: bool, deals: Iterable[SeenDeal]
) -> Mismatch | None:
    """None if the proof gives all of this. `bots` is by seat.

    A player must also compare their own part of the proof with what they were promised and sent.
    """
    # With a secret for a bot, the server could choose that last, and so choose the cards.
    if len(proof) != len(SEATS) or [one is None for one in proof] != list(bots) or all(bots):
        return "people"
    if has_drawn_seats and draw_seats(proof) != proof:
        return "seats"
    return None if all(_is_drawn(seen, proof) for seen in deals) else "cards"


def _is_drawn(seen: SeenDeal, proof: Proof) -> bool:
    return 0 <= seen.redeals <= MOST_REDEALS and is_drawn_from(deal_key(proof, seen.redeals), seen)


def is_drawn_from(key: str, seen: SeenDeal) -> bool:
    deck, cut = draw_deck(key), draw_cut(key)
    dealt = deal(deck, cut_point(cut))
    return (
        seen.cut == cut
        and (seen.deck is None or tuple(seen.deck) == deck)
        and (seen.wild is None or seen.wild == draw_wild(key))
        and (seen.kitty is None or sorted(seen.kitty) == sorted(dealt.kitty))
        and all(sorted(hand) == sorted(dealt.hands[seat]) for seat, hand in seen.hands.items())
    )


def _draw(key: str, draw: str, items: Iterable[str]) -> list[str]:
    return sorted(items, key=lambda item: _hash(f"{key}:{draw}:{item}"))


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
