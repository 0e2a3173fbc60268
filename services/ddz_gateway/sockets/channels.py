"""All of a gateway's channels. It reads the tables of those that are due, a batch to a shard."""

import asyncio
from collections import defaultdict

from ddz_gateway.sockets.channel import Channel, Subscriber
from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.queues import in_batches
from ddz_runtime.process.service import Context
from ddz_store import Failed
from ddz_store.shard import readings

_SCAN_SECONDS = 0.2


class Channels:
    def __init__(self, context: Context, gateway: str) -> None:
        self.by_table: dict[str, Channel] = {}
        self._store = context.store
        self._most_watchers = context.settings.watchers_per_table
        self._gateway = gateway
        # By shard, as ordered sets. A shard is listed for as long as a task reads for it, and each
        # has its own task, so that one that is silent holds up no other.
        self._due: defaultdict[int, dict[Channel, None]] = defaultdict(dict)
        self._shards_to_read: asyncio.Queue[int] = asyncio.Queue()

    def join(self, table: str, subscriber: Subscriber) -> None:
        """Only for a table that home or a worker has named, which is what bounds the shards."""
        if table not in self.by_table:
            self.by_table[table] = Channel(table, self._read_now)
        self.by_table[table].join(subscriber)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._scan())
            while True:
                tasks.create_task(self._read_shard(await self._shards_to_read.get()))

    async def _scan(self) -> None:
        while True:
            await asyncio.sleep(_SCAN_SECONDS)
            now = asyncio.get_running_loop().time()
            for channel in [one for one in self.by_table.values() if one.read_at <= now]:
                if channel.is_unused:
                    del self.by_table[channel.table]
                else:
                    self._read_now(channel)

    def _read_now(self, channel: Channel) -> None:
        shard = shard_of(channel.table)
        if shard not in self._due:
            self._shards_to_read.put_nowait(shard)
        self._due[shard][channel] = None

    async def _read_shard(self, shard: int) -> None:
        while due := self._due[shard]:
            self._due[shard] = {}
            for batch in in_batches(list(due)):
                await self._read(shard, batch)
        del self._due[shard]

    async def _read(self, shard: int, channels: list[Channel]) -> None:
        asked = [channel.ask(self._gateway, self._most_watchers) for channel in channels]
        try:
            found = await readings.read(self._store.shard(shard), [one.query for one in asked])
        except Unavailable:
            for channel in channels:
                channel.read_at = 0
            return
        for channel, one, reading in zip(channels, asked, found, strict=True):
            # A key that cannot be read is as good as missing. A worker aborts its game.
            channel.take_reading(one, None if isinstance(reading, Failed) else reading)
