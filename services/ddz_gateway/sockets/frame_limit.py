"""How fast one socket may send."""

import asyncio

# Requests that may wait behind the one in flight; more where the operator has lifted the limit.
_MAX_BACKLOG = 32
_MAX_UNLIMITED_BACKLOG = 1024
# A second's worth of frames may come at once, and this many even where the limit is lower.
_LEAST_BURST = 10


class FrameLimit:
    def __init__(self, frames_per_second: float) -> None:
        """0 lifts it."""
        self._rate = frames_per_second
        self._clock = asyncio.get_running_loop().time
        self._allowance = self._burst = float(max(self._rate, _LEAST_BURST))
        self._allowance_at = self._clock()

    def admits(self, backlog: int) -> bool:
        """Counts a frame, given how many of the socket's requests are waiting."""
        if not self._rate:
            return backlog < _MAX_UNLIMITED_BACKLOG
        now = self._clock()
        earned = (now - self._allowance_at) * self._rate
        self._allowance, self._allowance_at = min(self._burst, self._allowance + earned), now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return backlog < _MAX_BACKLOG
