"""Says how far a long job has got, in whole lines, which suit a terminal and a log alike."""

import time
from collections.abc import Callable

_EVERY_SECONDS = 2


class Progress:
    def __init__(self, say: Callable[[str], None] = lambda _: None) -> None:
        self.say = say
        self._stage = ""
        self._said_at = 0.0

    def note(self, stage: str, how_far: str) -> None:
        """Call it often. It speaks at each new stage, and then every two seconds."""
        if stage != self._stage or time.monotonic() - self._said_at >= _EVERY_SECONDS:
            self._stage, self._said_at = stage, time.monotonic()
            self.say(f"{stage}: {how_far}")
