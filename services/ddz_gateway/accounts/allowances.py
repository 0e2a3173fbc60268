"""How often a caller may do something. One gateway counts it, in its own memory."""

import asyncio
from functools import lru_cache

_MOST_CALLERS = 50_000


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._per_second, self._at_once = per_second, at_once
        self._left, self._counted_at = at_once, asyncio.get_running_loop().time()

    def take(self) -> bool:
        now = asyncio.get_running_loop().time()
        left = min(self._at_once, self._left + (now - self._counted_at) * self._per_second)
        self._left, self._counted_at = left - 1 if left >= 1 else left, now
        return left >= 1


class Allowances:
    """One for each caller. Past `_MOST_CALLERS`, the longest quiet is forgotten."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._of = lru_cache(_MOST_CALLERS)(lambda _caller: Allowance(per_second, at_once))

    def take(self, caller: str) -> bool:
        return self._of(caller).take()
