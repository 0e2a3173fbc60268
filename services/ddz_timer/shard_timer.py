"""What a timer does for one shard: wake its due tables, send its heartbeat, and count its games."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from ddz_protocol.internal.commands import Heartbeat, Wake
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_line
from ddz_runtime.bus.queues import MAX_BATCH, table_queue
from ddz_runtime.config.settings import Settings
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context
from ddz_store import health
from ddz_store.shard import checks, heartbeats
from ddz_store.shard.heartbeats import ShardStatus
from ddz_timer.repeating import CENSUS_SECONDS, HEARTBEAT_SECONDS, Loops

# Lets wake-ups gather into batches when many tables are due close together.
_LEAST_POLL_SECONDS = 0.02


def _longest_poll_seconds(settings: Settings) -> float:
    """No table falls due sooner than its shortest clock, so looking this often is enough."""
    clocks = [settings.deal_seconds, settings.bid_seconds, settings.play_seconds]
    clocks += [settings.grace_seconds, settings.bot_delay_seconds, HEARTBEAT_SECONDS]
    return max(0.05, min(filter(None, clocks)))


class ShardTimer:
    def __init__(
        self, context: Context, shard: int, from_home: Callable[[], Heartbeat | None]
    ) -> None:
        self.status = ShardStatus(live_tables=0, outage=False)
        self.clock_offset_ms = 0
        self._shard = context.store.shard(shard)
        self._bus = context.bus
        self._queue = table_queue(shard)
        self._poll_seconds = _longest_poll_seconds(context.settings)
        self._from_home = from_home

    async def run(self, loops: Loops) -> None:
        try:
            await loops.run(self._send_heartbeat, chores=[self._wake_due_tables, self._take_census])
        finally:
            for gauge in (metrics.SHARD_TABLES, metrics.SHARD_OUTAGE):
                with suppress(KeyError):
                    gauge.remove(self._shard.number)

    async def _wake_due_tables(self) -> float:
        claim = await checks.claim_due(self._shard, MAX_BATCH)
        if claim.tables:
            metrics.TIMER_LATENESS.observe((claim.late_ms or 0) / 1000)
            for table in claim.tables:
                log.debug("table due", table=table)
            await self._bus.publish(self._queue, [to_line(Wake(table)) for table in claim.tables])
        if claim.next_due_ms is None:
            return self._poll_seconds
        return min(self._poll_seconds, max(_LEAST_POLL_SECONDS, claim.next_due_ms / 1000))

    async def _send_heartbeat(self) -> float:
        # The tick waits for the replicas, so no heartbeat goes out while no move could be answered.
        tick = await health.tick(self._shard)
        self.clock_offset_ms = tick.clock_offset_ms
        # Nor does one while home is away, since nobody could reconnect.
        if heartbeat := self._from_home():
            heartbeat.sent_at = tick.now
            await self._bus.publish(self._queue, [to_line(heartbeat)])
        return HEARTBEAT_SECONDS

    async def _take_census(self) -> float:
        try:
            async with asyncio.timeout(CENSUS_SECONDS):
                self.status = await heartbeats.status(self._shard)
        except (Unavailable, TimeoutError):
            self.status = ShardStatus(self.status.live_tables, outage=True)
        metrics.SHARD_TABLES.labels(self._shard.number).set(self.status.live_tables)
        metrics.SHARD_OUTAGE.labels(self._shard.number).set(self.status.outage)
        return 1
