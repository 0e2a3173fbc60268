"""What the bot makes of a finished game, as served by `/api/games/{table}/review`."""

from typing import Literal

from msgspec import Struct

from ddz_protocol.public.frames import PastMove


class ReviewedMove(Struct):
    """`win_chance` is the mover's side's before the move; `loss` is the part that it gave up.

    Both are None in the mode "wild", for which no estimate has been calibrated.
    """

    best: PastMove
    win_chance: float | None
    loss: float | None
    mark: Literal["inaccuracy", "mistake", "blunder"] | None


class Review(Struct):
    """One move for each entry of the record's `history`, and an accuracy for each seat."""

    moves: list[ReviewedMove]
    accuracy: list[float | None]
