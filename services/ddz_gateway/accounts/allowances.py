"""How often each of many callers may do something. One gateway counts it, in its own memory."""

import asyncio
from collections import OrderedDict

_MOST_CALLERS = 50_000


class Allowances:
    """A token bucket for each caller. Past `_MOST_CALLERS`, the longest quiet is forgotten."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._seconds_each = 1 / per_second
        self._spare_seconds = (at_once - 1) / per_second
        # When each caller's bucket will be full again.
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def take(self, caller: str) -> bool:
        now = asyncio.get_running_loop().time()
        full_at = max(now, self._full_at.pop(caller, now))
        is_allowed = full_at <= now + self._spare_seconds
        self._full_at[caller] = full_at + self._seconds_each if is_allowed else full_at
        if len(self._full_at) > _MOST_CALLERS:
            self._full_at.popitem(last=False)
        return is_allowed
