"""The ways in which the cards that a seat cannot see may lie."""

from collections import Counter
from collections.abc import Iterator
from math import comb
from random import Random
from typing import NamedTuple, Self

from ddz_engine import DECK, RANKS, Card, PlayCards, Seat, SeatView, next_seat, ranks_of, sort_cards

# The hands of the next seat and of the one after it, as rank strings.
Layout = tuple[str, str]


class Hidden(NamedTuple):
    """`seats` are the next seat and the one after it, and `placed` and `sizes` go by them."""

    seats: tuple[Seat, ...]
    loose: tuple[Card, ...]  # Either seat may hold these.
    placed: tuple[tuple[Card, ...], ...]  # The landlord's: an open hand, or the kitty's rest.
    sizes: tuple[int, ...]

    @classmethod
    def from_view(cls, view: SeatView) -> Self:
        seen = set(view.hand)
        for move in view.history:
            if isinstance(move, PlayCards):
                seen.update(move.cards)
        seats = next_seat(view.seat), next_seat(next_seat(view.seat))
        known = tuple([card for card in view.shown or view.kitty or () if card not in seen])
        placed = tuple([known if seat == view.landlord else () for seat in seats])
        seen.update(*placed)
        loose = tuple([card for card in DECK if card not in seen])
        return cls(seats, loose, placed, tuple([view.cards_left[seat] for seat in seats]))

    @property
    def adds_up(self) -> bool:
        """It always does in a real game. A view that somebody wrote by hand may not."""
        gaps = [size - len(cards) for size, cards in zip(self.sizes, self.placed, strict=True)]
        return min(gaps) >= 0 and sum(gaps) == len(self.loose)

    def deals(self, count: int, seed: int = 0) -> Iterator[list[tuple[Card, ...]]]:
        """The two hands, dealt at random. The same cards and seed give the same deals."""
        chance, cut = Random(f"{seed} {ranks_of(self.loose)}"), self._loose_in_next
        for _ in range(count):
            shuffled = chance.sample(self.loose, len(self.loose))
            yield [
                sort_cards([*shuffled[:cut], *self.placed[0]]),
                sort_cards([*shuffled[cut:], *self.placed[1]]),
            ]

    def layouts(self) -> Iterator[tuple[Layout, int]]:
        """Every layout, with the number of ways in which the suits allow it."""
        counts = list(Counter(ranks_of(self.loose)).items())
        placed = [ranks_of(cards) for cards in self.placed]
        for first, second, ways in _splits(counts, self._loose_in_next, len(self.loose)):
            yield (_in_order(first + placed[0]), _in_order(second + placed[1])), ways

    @property
    def _loose_in_next(self) -> int:
        return self.sizes[0] - len(self.placed[0])


def _splits(
    counts: list[tuple[str, int]], wanted: int, left: int
) -> Iterator[tuple[str, str, int]]:
    if not counts:
        yield "", "", 1
        return
    (rank, count), *others = counts
    for taken in range(max(0, wanted - (left - count)), min(count, wanted) + 1):
        for first, second, ways in _splits(others, wanted - taken, left - count):
            yield rank * taken + first, rank * (count - taken) + second, ways * comb(count, taken)


def _in_order(ranks: str) -> str:
    return "".join(sorted(ranks, key=RANKS.index))
