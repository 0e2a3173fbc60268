"""Which combination some cards are, once each says what it stands for, and which beats which."""

from collections.abc import Iterable
from dataclasses import dataclass

from ddz_engine.cards import Card, pick_cards
from ddz_engine.combos import Kind, Play, classify
from ddz_engine.moves import PlayCards
from ddz_engine.ranks import RANKS, SMALL_JOKER
from ddz_engine.seats import Seat

# Those that may be wild, which are also those that a wild card may stand for.
WILD_RANKS = RANKS[:SMALL_JOKER]

_BOMB_CLASSES: dict[Kind, int] = {"soft_bomb": 1, "bomb": 2, "pure_bomb": 3, "rocket": 4}


@dataclass(frozen=True, slots=True)
class WildPlay(Play):
    """`ranks` are what the cards stand for, and `held` are their own ranks, in the same order."""

    held: str

    def __str__(self) -> str:
        return self.ranks if self.held == self.ranks else f"{self.held} as {self.ranks}"

    @property
    def is_bomb(self) -> bool:
        return self.kind in _BOMB_CLASSES

    def beats(self, last: Play) -> bool:
        if self.is_bomb or last.is_bomb:
            return strength(self) > strength(last)
        return self.kind == last.kind and self.length == last.length and self.low > last.low

    def move(self, seat: Seat, hand: Iterable[Card]) -> PlayCards:
        """The move that makes this play with cards from the hand."""
        pairs = sorted(zip(self.held, self.ranks, strict=True), key=lambda p: RANKS.index(p[0]))
        return PlayCards(seat, pick_cards(hand, self.held), "".join([rank for _, rank in pairs]))


def strength(play: Play) -> tuple[int, int]:
    """Rises with the class of a bomb, and within a class, with the rank."""
    return _BOMB_CLASSES.get(play.kind, 0), play.low


def classify_wild(held: str, stands_for: str, wild: str) -> WildPlay | None:
    """The play of cards with these ranks, each standing for the rank in the same place.

    None where a card may not stand for that, or where they then make no combination.
    """
    check_wild(wild)
    if len(held) != len(stands_for) or held.count(wild) > 4:
        return None
    for own, meant in zip(held, stands_for, strict=True):
        if own != meant and (own != wild or meant not in WILD_RANKS):
            return None
    play = classify(stands_for)
    if play is None:
        return None
    return made_of(play, [held.count(rank) if rank != wild else 0 for rank in RANKS], wild)


def made_of(play: Play, naturals: list[int], wild: str) -> WildPlay | None:
    """The play, with wild cards wherever these counts of natural cards fall short.

    None where it would be wild cards alone that stand for something else.
    """
    left, held = naturals.copy(), ""
    for letter in play.ranks:
        rank = RANKS.index(letter)
        left[rank] -= 1
        held += letter if left[rank] >= 0 else wild
    kind, wilds = play.kind, held.count(wild)
    if wilds == len(held) and held != play.ranks:
        return None
    if kind == "bomb" and wilds:
        kind = "pure_bomb" if wilds == len(held) else "soft_bomb"
    return WildPlay(kind, play.ranks, play.low, play.length, held)


def play_in(move: PlayCards, wild: str) -> WildPlay | None:
    held = "".join([card[0] for card in move.cards])
    return classify_wild(held, held if move.stands_for is None else move.stands_for, wild)


def check_wild(wild: str) -> None:
    if not isinstance(wild, str) or len(wild) != 1 or wild not in WILD_RANKS:
        raise ValueError(f"the wild rank is one of {WILD_RANKS}, not {wild!r}")
