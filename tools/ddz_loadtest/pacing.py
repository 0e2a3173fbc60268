"""How long players think, so that the measured seconds begin in a steady state.

Games that all began within one short ramp-up would also end together, minutes later. So a game that
opens a third of the way through the ramp-up is paced to end a third of a game's length after it.
"""

import time
from zlib import crc32

from ddz_loadtest.workload import Workload

# The mean for games of `plain_move`.
MOVES_A_GAME = 50
# A game that is ahead of its plan by more than this many moves is slowed down.
_SLACK_MOVES = 4


def _moves_left(fewest_cards: int) -> float:
    """A fit to games of `plain_move`: 4 with one card in the shortest hand, and 51 with 17."""
    return fewest_cards * (4.4 - fewest_cards / 12)


def _draw(table: str, turn: int) -> float:
    """From 0 to 1, and the same in every process, so that each player knows when a move is due."""
    return crc32(f"{turn} {table}".encode()) / 2**32


class Pacing:
    def __init__(self, workload: Workload, start: float) -> None:
        self.think_seconds = workload.think_seconds
        self._start = start
        self._ramp_seconds = workload.arrival_seconds

    def seconds_to_think(self, table: str, turn: int, opened_at: float, fewest_cards: int) -> float:
        """`opened_at` is the Unix time at which the player first saw the table."""
        think, now = self.think_seconds, time.time()
        ramp_end = self._start + self._ramp_seconds
        # A game that was hurried to its very end would only open another to be hurried.
        if now < ramp_end and fewest_cards > 1:
            share = (opened_at - self._start) / self._ramp_seconds
            spare = ramp_end - now + think * (share * MOVES_A_GAME - _moves_left(fewest_cards))
            if spare < 0:
                return 0
            if spare > _SLACK_MOVES * think:
                return think * (1 + _draw(table, turn))
        return 2 * think * _draw(table, turn)

    def most_seconds_to_think(self, table: str, turn: int) -> float:
        """For a turn that begins now. Once the ramp-up is over, it is exact."""
        is_ramping_up = time.time() < self._start + self._ramp_seconds
        return 2 * self.think_seconds * (1 if is_ramping_up else _draw(table, turn))
