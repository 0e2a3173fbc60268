"""Games are kept for ever, so the operator must hear of it before the disk is full."""

import asyncio
from math import inf, nan

from ddz_history import size
from ddz_history.database import Database
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log

_MEASURE_SECONDS = 600
_PATIENCE_SECONDS = 30
_WARNS_BELOW_SHARE = 0.1


class DiskWatch:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._due = -inf

    async def measure_if_due(self) -> None:
        now = asyncio.get_running_loop().time()
        if now < self._due:
            return
        self._due = now + _MEASURE_SECONDS
        found = await self._database.read(size.measure, _PATIENCE_SECONDS)
        metrics.DATABASE_SIZE.set(found.bytes)
        metrics.DATABASE_DISK_USED.set(nan if found.free_share is None else 1 - found.free_share)
        if found.free_share is not None and found.free_share < _WARNS_BELOW_SHARE:
            log.warning(
                "the database's disk is nearly full; make room, or set DDZ_KEEP_GAMES_DAYS",
                free=f"{found.free_share:.0%}",
            )
