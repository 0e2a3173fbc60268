"""Makes a work queue again when it has stopped confirming messages.

A broker that is killed just after creating a quorum queue can come back with the queue's name and
without its log, and stays so for ever. Deleting loses nothing: commands are sent again, and due
tables are woken again.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from aio_pika import Message

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.link import Link, as_unavailable
from ddz_runtime.bus.queues import DEAD_LETTERS
from ddz_runtime.bus.topology import Topology
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log

# A sound queue recovers well within this, once its node is up.
_STUCK_SECONDS = 15.0
_PAUSE_SECONDS = 1.0
_DELETE_SECONDS = 15


class Healer:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        # The queues that did not confirm the last message that this process sent them.
        self.failing: set[str] = set()
        self._has_failures = asyncio.Event()

    def note_failure(self, queue: str) -> None:
        self.failing.add(queue)
        self._has_failures.set()

    async def run(self, present_link: Callable[[], Link | None]) -> NoReturn:
        while True:
            await self._has_failures.wait()
            await asyncio.sleep(_PAUSE_SECONDS)
            if not self.failing:
                self._has_failures.clear()
            elif link := present_link():
                with suppress(Unavailable):
                    await self.heal(link.url)

    async def heal(self, url: str) -> None:
        """It opens a link of its own. If that lasts through the wait, the node was up all along."""
        async with as_unavailable(), Link(url).opened() as link:
            stuck, clock = set(self.failing), asyncio.get_running_loop().time
            give_up_at = clock() + _STUCK_SECONDS
            while stuck and clock() < give_up_at:
                await asyncio.gather(*(self._probe(link, queue) for queue in stuck))
                await asyncio.sleep(_PAUSE_SECONDS)
                if link.lost.is_set() or link.has_alarm:
                    return
                stuck &= self.failing
            # Dead letters are the operator's evidence, and no game waits for them.
            for queue in sorted(stuck - {DEAD_LETTERS}):
                with suppress(Unavailable):
                    await self._delete_if_empty(link, queue)

    async def _probe(self, link: Link, queue: str) -> None:
        with suppress(Unavailable):
            async with link.call(_STUCK_SECONDS / 5):
                empty, name = Message(b""), self._topology.name(queue)
                await link.confirmed.default_exchange.publish(empty, name, mandatory=False)
            self.failing.discard(queue)

    async def _delete_if_empty(self, link: Link, queue: str) -> None:
        async with link.own_channel() as channel, link.call(_DELETE_SECONDS):
            # If two deletions overlap, RabbitMQ can refuse the queue's name until it is restarted.
            # Nobody gets the lock without a majority of the nodes, where deleting would not help.
            await self._topology.lock(channel, queue)
            # A queue that holds messages is alive, and refuses more only because it is full.
            if await self._topology.count_waiting(channel, queue):
                return
            await channel.queue_delete(self._topology.name(queue))
            await self._topology.declare_shared(channel, queue)
        metrics.QUEUES_REMADE.inc()
        log.warning("a queue confirmed nothing, and was made again", queue=queue)
