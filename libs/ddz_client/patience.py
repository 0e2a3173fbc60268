"""How long the client waits, and how it spaces its retries."""

import random
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Patience:
    """A bound on every wait."""

    # Longer than the gateway's own 10 s, so that its `unavailable` normally comes first.
    answer_s: float = 15
    """For one answer, before the request is sent again."""
    request_s: float = 120
    """For a request with all its retries. Keep it under the 10 minutes that ids are remembered."""
    reconnect_s: float = 120
    """For a working socket."""
    quiet_s: float = 600
    """For anything at all to happen, in a queue or at a table."""
    first_retry_s: float = 0.1
    # Well inside the default grace of 10 s, after which autoplay would take the hand.
    longest_retry_s: float = 2

    def retry_delays(self) -> Iterator[float]:
        """Doubling delays, jittered so that a dead gateway's clients do not return as one."""
        ceiling_s = self.first_retry_s
        while True:
            yield random.uniform(ceiling_s / 2, ceiling_s)
            ceiling_s = min(ceiling_s * 2, self.longest_retry_s)
