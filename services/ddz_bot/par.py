"""Plays a daily deal with `strong` in every seat.

That level ignores its seed, so the bots here answer a move just as those at the player's table did.
"""

from ddz_ai.lookahead import Line, advance
from ddz_protocol.internal.commands import ParPlayed
from ddz_protocol.moves import write_move
from ddz_protocol.public.records import GameRecord


def play_par(record: GameRecord) -> ParPlayed:
    [(_, game, moves)] = advance([Line(0, record.start(), ())], to_the_end=True)
    return ParPlayed(record.table, game.result().scores, "".join(map(write_move, moves)))
