"""All of a gateway's channels. It reads the tables of those that are due, a batch to a shard."""

from functools import partial

from ddz_gateway.sockets.channel import Channel, Subscriber
from ddz_gateway.sockets.refill import Refill
from ddz_gateway.sockets.senders import StartTask
from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.queues import in_batches
from ddz_runtime.process.service import Context
from ddz_store import Failed
from ddz_store.shard import readings


class Channels:
    def __init__(self, context: Context, gateway: str, start_task: StartTask) -> None:
        self.by_table: dict[str, Channel] = {}
        self._store, self._most_watchers = context.store, context.settings.watchers_per_table
        self._gateway, self._start_task = gateway, start_task
        # By shard, as ordered sets. A shard is listed for as long as a task reads for it, and each
        # has its own task, so that one that is silent holds up no other.
        self._due: dict[int, dict[Channel, None]] = {}

    def join(self, table: str, subscriber: Subscriber) -> None:
        """Only for a table that home or a worker has named, which is what bounds the shards."""
        if table not in self.by_table:
            self.by_table[table] = Channel(table, self._read_now)
        self.by_table[table].join(subscriber)

    def read_due(self, now: float) -> None:
        for channel in [one for one in self.by_table.values() if one.read_at <= now]:
            if channel.subscribers or channel.is_watched:
                self._read_now(channel)
            else:
                del self.by_table[channel.table]

    def _read_now(self, channel: Channel) -> None:
        shard = shard_of(channel.table)
        if shard not in self._due:
            self._start_task(partial(self._read_shard, shard))
        self._due.setdefault(shard, {})[channel] = None

    async def _read_shard(self, shard: int) -> None:
        while due := self._due[shard]:
            self._due[shard] = {}
            for batch in in_batches(list(due)):
                await self._read(shard, batch)
        del self._due[shard]

    async def _read(self, shard: int, channels: list[Channel]) -> None:
        refills = [Refill(channel, self._gateway, self._most_watchers) for channel in channels]
        try:
            found = await readings.read(self._store.shard(shard), [one.query for one in refills])
        except Unavailable:
            for channel in channels:
                channel.read_at = 0
            return
        for refill, reading in zip(refills, found, strict=True):
            # A key that cannot be read is as good as missing. A worker aborts its game.
            refill.take(None if isinstance(reading, Failed) else reading)
