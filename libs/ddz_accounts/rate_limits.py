"""Limits on HTTP work that is worth guessing at, or slow enough to hold up the games."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from ddz_accounts.passwords import hash_password, password_matches
from ddz_runtime.http.refusals import Refused
from ddz_store import Store
from ddz_store.home import tries
from ddz_store.home.tries import Limit

T = TypeVar("T")

_MOST_WAITING = 16


class RateLimits:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def spend(self, *limits: Limit, cause: str = "too_many_requests") -> None:
        """Count one try against each limit, across all gateways."""
        if wait_seconds := await tries.spend(self._store, *limits):
            message = f"Too many tries. Try again in {wait_seconds} s."
            raise Refused("rate_limited", wait_seconds, message, cause)

    async def hash_password(self, typed: str, *limits: Limit) -> str:
        if limits:
            await self.spend(*limits, cause="too_many_passwords")
        return await self.in_thread(lambda: hash_password(typed))

    async def password_matches(self, stored: str | None, typed: str, *limits: Limit) -> bool:
        await self.spend(*limits, cause="too_many_passwords")
        return await self.in_thread(lambda: password_matches(stored, typed))

    async def in_thread(self, work: Callable[[], T]) -> T:
        """One piece of work at a time, off the event loop."""
        if self._waiting >= _MOST_WAITING:
            raise Refused("rate_limited", 1, cause="busy")
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(work)
        finally:
            self._waiting -= 1
