"""How a game ended."""

from dataclasses import dataclass
from typing import Self

from ddz_client.frames import Frame
from ddz_engine import Chips, Seat


@dataclass(frozen=True)
class GameResult:
    table: str
    seat: Seat | None
    """None only if the whole game was played while the client was away."""
    reason: str
    winner: str | None
    spring: str | None
    multiplier: int
    scores: tuple[Chips, ...]
    """By seat, what the rules award."""
    deltas: tuple[Chips, ...]
    """By seat, what balances changed by: zeros in practice."""
    deal_checked: bool = False
    """Whether the client has checked the deal. False if it could not, as after a restart."""

    @classmethod
    def of_resigned(cls, table: str, seat: Seat) -> Self:
        return cls(table, seat, "aborted", None, None, 1, (0, 0, 0), (0, 0, 0))

    @classmethod
    def of(cls, ending: Frame, seat: Seat | None, deal_checked: bool = False) -> Self:
        """From a `finished` event or a game's record, which share these fields."""
        return cls(
            table=ending["table"],
            seat=seat,
            reason=ending["reason"],
            winner=ending["winner"],
            spring=ending["spring"],
            multiplier=ending["multiplier"],
            scores=tuple(ending["scores"]),
            deltas=tuple(ending["deltas"]),
            deal_checked=deal_checked,
        )
