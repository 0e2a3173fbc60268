"""Who made each move and how long it took, as short text: "p1250 " is a player, in 1,250 ms."""

from typing import get_args

from ddz_protocol.moves import read_moves, recorded_move
from ddz_protocol.public.frames import By
from ddz_protocol.public.records import RecordedMove
from ddz_table_state.state import Millis, TableState

_BY_INITIAL: dict[str, By] = {by[0]: by for by in get_args(By)}


def write_maker(by: By, took: Millis) -> str:
    return f"{by[0]}{took} "


def recorded_history(state: TableState) -> tuple[RecordedMove, ...]:
    moves, makers = read_moves(state.moves), state.makers.split()
    # Nothing is known of the moves that a game had made before its upgrade from Redis format 2.
    unknown = len(moves) - len(makers)
    known = zip(moves[unknown:], makers, strict=True)
    return (
        *map(recorded_move, moves[:unknown]),
        *[recorded_move(move, _BY_INITIAL[maker[0]], int(maker[1:])) for move, maker in known],
    )
