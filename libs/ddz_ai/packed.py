"""Cards as one integer, four bits to a rank, so that making a play is a subtraction."""

from dataclasses import dataclass
from functools import cache, lru_cache

from ddz_engine import RANKS, classify
from ddz_engine.combos import SHAPES
from ddz_engine.ranks import ACE, BIG_JOKER, SMALL_JOKER

Packed = int
# A set of ranks: the lowest bit of each one's four.
RankSet = int

ONE = tuple(1 << 4 * rank for rank in range(len(RANKS)))
ROCKET = ONE[SMALL_JOKER] + ONE[BIG_JOKER]
SHORTEST_CHAIN = {1: 5, 2: 3, 3: 2}
_EACH = sum(ONE)
_CHAINABLE = sum(ONE[: ACE + 1])
_ONE_OF = dict(zip(RANKS, ONE, strict=True))


@dataclass(frozen=True, slots=True, eq=False)
class Combo:
    """A play. There is one object for each, so they compare by identity."""

    cards: Packed
    size: int
    # Its body: `length` ranks from `low`, `width` cards of each.
    low: int
    length: int
    width: int
    kind: str
    is_bomb: bool


def pack(ranks: str) -> Packed:
    return sum([_ONE_OF[letter] for letter in ranks])


def unpack(cards: Packed) -> str:
    return "".join([letter * (cards >> 4 * rank & 15) for rank, letter in enumerate(RANKS)])


def held(cards: Packed, width: int) -> RankSet:
    """The ranks of which there are at least `width` cards."""
    return (cards + (8 - width) * _EACH) >> 3 & _EACH


@cache  # There are 2 ** 15 sets.
def ranks_in(ranks: RankSet) -> tuple[int, ...]:
    return tuple([rank for rank, one in enumerate(ONE) if ranks & one])


@lru_cache(maxsize=20_000)
def _read(cards: Packed) -> bool:
    return classify(unpack(cards)) is not None


def as_combo(cards: Packed) -> Combo | None:
    return combo(cards) if _read(cards) else None


@cache  # The rules have 27,471 plays.
def combo(cards: Packed) -> Combo:
    play = classify(unpack(cards))
    assert play is not None
    width = 1 if play.kind == "rocket" else SHAPES[play.kind].width
    return Combo(cards, len(play.ranks), play.low, play.length, width, play.kind, play.is_bomb)


def beats(play: Combo, last: Combo) -> bool:
    if play.is_bomb != last.is_bomb:
        return play.is_bomb
    return play.low > last.low and (
        play.is_bomb or (play.kind == last.kind and play.size == last.size)
    )


def chains(cards: Packed, width: int) -> tuple[Combo, ...]:
    """The straights, chains of pairs, or planes without kickers."""
    return _chains(held(cards, width) & _CHAINABLE, width)


@cache  # There are 2 ** 12 sets for each width.
def _chains(ranks: RankSet, width: int) -> tuple[Combo, ...]:
    found = []
    for low in ranks_in(ranks):
        end = low
        while ranks & ONE[end] and (end - low + 1) * width <= 20:
            end += 1
            if end - low >= SHORTEST_CHAIN[width]:
                found.append(combo(width * sum(ONE[low:end])))
    return tuple(found)
