"""A table's state as it is stored. Changing these fields changes the stored format."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter

from ddz_engine import Bid, Card, Game, Move, Pass, PlayCards

Millis = int


# Dataclasses, because every move sets several fields, and on a pydantic model that is slow.
@dataclass(slots=True, kw_only=True)
class Sitter:
    name: str
    bot: bool = False
    autoplay: bool = False
    offline_at: Millis | None = None
    idle_turns: int = 0

    @property
    def automatic(self) -> bool:
        return self.bot or self.autoplay

    @property
    def online(self) -> bool:
        return self.offline_at is None


@dataclass(slots=True, kw_only=True)
class TableState:
    practice: bool
    started_at: Millis
    seats: Annotated[list[Sitter], Field(min_length=3, max_length=3)]
    game: Game
    cut: Card
    # The deck and the moves stay text, because an ordinary move need not read either.
    deck: str
    moves: str = ""
    turn_started_at: Millis
    deadline: Millis
    # When the seat to move, if it is automatic, is next played for.
    bot_due: Millis

    def log_move(self, move: Move) -> None:
        """Append the seat, then "b20" for a bid, "p3S3H" for a play or "-" for a pass."""
        if isinstance(move, Bid):
            self.moves += f"{move.seat}b{move.amount} "
        elif isinstance(move, PlayCards):
            self.moves += f"{move.seat}p{''.join(move.cards)} "
        else:
            self.moves += f"{move.seat}- "

    def history(self) -> list[Move]:
        return [_read_move(word) for word in self.moves.split()]


_STORED = TypeAdapter(TableState)


def read_state(text: str) -> TableState:
    return _STORED.validate_json(text)


def write_state(state: TableState) -> str:
    return _STORED.dump_json(state, exclude_defaults=True).decode()


def split_cards(text: str) -> tuple[Card, ...]:
    return tuple([text[start : start + 2] for start in range(0, len(text), 2)])


def _read_move(word: str) -> Move:
    seat, kind, rest = int(word[0]), word[1], word[2:]
    if kind == "b":
        return Bid(seat, int(rest))
    return PlayCards(seat, split_cards(rest)) if kind == "p" else Pass(seat)
