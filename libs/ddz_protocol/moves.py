"""Moves as they are written down: in a history, and as short text.

The text is the seat, then "b20" for a bid, "d1" or "d0" to double or not, "p3S3H" for a play or
"-" for a pass. An open hand adds "o" to its double, and a play in the mode "wild" adds what its
cards stand for: "p3S7H=33".
"""

from functools import lru_cache

from msgspec import UNSET, UnsetType

from ddz_engine import Bid, Card, Double, Move, Pass, PlayCards
from ddz_protocol.public.frames import By, PastBid, PastDouble, PastMove, PastPass, PastPlay
from ddz_protocol.public.records import (
    RecordedBid,
    RecordedDouble,
    RecordedMove,
    RecordedPass,
    RecordedPlay,
)


def write_move(move: Move) -> str:
    """With a space at its end, so that moves can be joined."""
    if isinstance(move, PlayCards):
        meant = "" if move.stands_for is None else f"={move.stands_for}"
        return f"{move.seat}p{''.join(move.cards)}{meant} "
    if isinstance(move, Pass):
        return f"{move.seat}- "
    if isinstance(move, Bid):
        return f"{move.seat}b{move.amount} "
    return f"{move.seat}d{move.on:d}{'o' * move.open} "


@lru_cache(maxsize=1024)  # Most moves are passes, singles and pairs, which recur in every game.
def read_move(word: str) -> Move:
    seat, kind, rest = int(word[0]), word[1], word[2:].rstrip()
    if kind == "b":
        return Bid(seat, int(rest))
    if kind == "d":
        return Double(seat, rest.startswith("1"), rest.endswith("o"))
    cards, _, stands_for = rest.partition("=")
    return PlayCards(seat, split_cards(cards), stands_for or None) if kind == "p" else Pass(seat)


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(read_move, text.split()))


def split_cards(text: str) -> tuple[Card, ...]:
    return tuple([text[start : start + 2] for start in range(0, len(text), 2)])


def past_move(move: Move) -> PastMove:
    if isinstance(move, PlayCards):
        return PastPlay(move.seat, move.cards, move.stands_for or UNSET)
    if isinstance(move, Pass):
        return PastPass(move.seat)
    if isinstance(move, Bid):
        return PastBid(move.seat, move.amount)
    return PastDouble(move.seat, move.on, move.open or UNSET)


def recorded_move(
    move: Move, by: By | UnsetType = UNSET, ms: int | UnsetType = UNSET
) -> RecordedMove:
    if isinstance(move, PlayCards):
        return RecordedPlay(move.seat, tuple(move.cards), move.stands_for or UNSET, by, ms)
    if isinstance(move, Pass):
        return RecordedPass(move.seat, by, ms)
    if isinstance(move, Bid):
        return RecordedBid(move.seat, move.amount, by, ms)
    return RecordedDouble(move.seat, move.on, move.open or UNSET, by, ms)


def move_of(past: PastMove) -> Move:
    if isinstance(past, PastBid):
        return Bid(past.seat, past.amount)
    if isinstance(past, PastDouble):
        return Double(past.seat, past.on, past.open is True)
    if isinstance(past, PastPlay):
        return PlayCards(
            past.seat, past.cards, None if past.stands_for is UNSET else past.stands_for
        )
    return Pass(past.seat)
