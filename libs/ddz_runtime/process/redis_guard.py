"""Keeps a process from starting, or from being ready, on a Redis that could lose data."""

import asyncio
from contextlib import suppress

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process.logs import log, warn_seldom
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_store import Store, safety

_CHECK_SECONDS = 5


class RedisGuard:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        # Why Redis has become unsafe since the start, or empty.
        self.risk = ""

    async def refuse_unsafe_redis(self) -> None:
        if self._settings.redis_may_lose_data:
            return
        found = await retry_while_unavailable(self._assess)
        if found.risks:
            raise StartupError(found.risks[0])
        for unknown in found.unknowns:
            log.warning(unknown)

    async def watch(self) -> None:
        """An operator, or a failover to a differently configured node, can make Redis unsafe."""
        while not self._settings.redis_may_lose_data:
            await asyncio.sleep(_CHECK_SECONDS)
            with suppress(Unavailable):
                self.risk = next(iter((await self._assess()).risks), "")
            if self.risk:
                warn_seldom("not ready, because Redis could lose data", reason=self.risk)

    async def _assess(self) -> safety.Safety:
        return await safety.assess(self._store, self._settings.table_shards)
