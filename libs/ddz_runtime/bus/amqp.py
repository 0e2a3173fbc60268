"""The bus on RabbitMQ.

It reconnects by itself, from nothing, each time: after a "robust" reconnect a consumer can be dead
without saying so, and a broker that lost its data needs the queues declared again anyway.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from aio_pika import DeliveryMode, Message
from aio_pika.abc import AbstractChannel, AbstractExchange, AbstractIncomingMessage, AbstractQueue
from aio_pika.exceptions import PublishError

from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import VERSION, VERSIONS_READ
from ddz_runtime.bus import nodes
from ddz_runtime.bus.healing import Healer
from ddz_runtime.bus.link import Link
from ddz_runtime.bus.queues import (
    DEAD_LETTERS,
    FINISHED_GAMES,
    SHARED_QUEUES,
    Bus,
    HandleMessages,
    is_gateway_queue,
)
from ddz_runtime.bus.topology import Topology
from ddz_runtime.errors import StartupError
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log, warn_seldom

# Enough that the next batch gathers during this one; so little that work goes to whoever is free.
_WORKER_PREFETCH = 8
# A gateway acknowledges nothing, so nothing holds the broker back. Past this, the oldest go.
_MAX_GATHERED = 1024
_AWAIT_LINK_SECONDS = 0.05


@dataclass
class _Node:
    """A link, and the exchanges that were declared through it."""

    link: Link
    games: AbstractExchange
    gateways: AbstractExchange


class AmqpBus(Bus):
    def __init__(self, urls: str, namespace: str) -> None:
        self._urls = urls
        self._topology = Topology(namespace)
        self._healer = Healer(self._topology)
        self._node: _Node | None = None
        # The queues that are to be consumed, and are not at the moment.
        self._not_receiving: set[str] = set()
        self._inboxes: dict[str, str] = {}
        # Not declared again on a new link: that would wait for each queue's election of a leader.
        self._declared: set[str] = set()

    @property
    def ready(self) -> bool:
        return bool(self._working_node()) and not self._not_receiving and not self._healer.failing

    @property
    def heard_at(self) -> float | None:
        node = self._working_node()
        return node.link.heard_at if node and not self._not_receiving else None

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(nodes.stay_connected(self._urls, self._use))
                tasks.create_task(self._healer.run(lambda: self._node.link if self._node else None))
        except* StartupError as refused:
            raise refused.exceptions[0] from None

    async def publish(self, queue: str, lines: Sequence[bytes]) -> None:
        body = b"\n".join(lines)
        if is_gateway_queue(queue):
            await self._deliver(queue, body)
        elif queue == FINISHED_GAMES:
            node, persistent = self._needed_node(), DeliveryMode.PERSISTENT
            record = Message(body, delivery_mode=persistent, content_type="application/json")
            await node.link.publish_confirmed(record, "", node.games)
        else:
            await self._enqueue(queue, body)

    async def consume(self, queue: str, handle: HandleMessages) -> None:
        try:
            while True:
                self._not_receiving.add(queue)
                if (node := self._node) and not node.link.lost.is_set():
                    with suppress(Unavailable):
                        async with node.link.own_channel() as channel:
                            await self._receive(node.link, channel, queue, handle)
                    self._not_receiving.add(queue)
                    if not node.link.lost.is_set():
                        await asyncio.sleep(nodes.RECONNECT_SECONDS)
                await asyncio.sleep(_AWAIT_LINK_SECONDS)
        finally:
            self._not_receiving.discard(queue)

    async def count_dead_letters(self) -> int:
        link = self._needed_node().link
        async with link.own_channel() as channel, link.call():
            return await self._topology.count_waiting(channel, DEAD_LETTERS)

    def _working_node(self) -> _Node | None:
        node = self._node
        return node if node and not node.link.lost.is_set() and not node.link.has_alarm else None

    def _needed_node(self) -> _Node:
        if (node := self._working_node()) is None:
            raise Unavailable("RabbitMQ is away, or has an alarm")
        return node

    async def _use(self, link: Link) -> None:
        async with link.call():
            games = await self._topology.declare_games_exchange(link.confirmed)
            gateways = await self._topology.declare_gateways_exchange(link.unconfirmed)
            for queue in SHARED_QUEUES:
                if queue not in self._declared:
                    await self._topology.declare_shared(link.confirmed, queue)
                    self._declared.add(queue)
        self._node = _Node(link, games, gateways)
        log.info("connected to RabbitMQ", node=link.address)
        await link.lost.wait()

    async def _enqueue(self, queue: str, body: bytes) -> None:
        node = self._needed_node()
        if queue not in self._declared:
            async with node.link.own_channel() as channel, node.link.call():
                await self._topology.declare_shared(channel, queue)
            self._declared.add(queue)
        try:
            await node.link.publish_confirmed(command_message(body), self._topology.name(queue))
        except BaseException as failure:
            self._healer.note_failure(queue)
            if isinstance(failure.__cause__, PublishError):
                self._declared.discard(queue)  # It was deleted, or the broker lost its data.
            raise
        self._healer.failing.discard(queue)

    async def _deliver(self, queue: str, body: bytes) -> None:
        """Never fails: what a gateway misses, it asks for again or reads."""
        # With no id, the library would make a UUID for each.
        message = Message(body, type=_message_type(VERSION), message_id="-")
        try:
            node = self._needed_node()
            await node.link.publish_unconfirmed(message, self._topology.name(queue), node.gateways)
        except Unavailable:
            metrics.DROPPED_DELIVERIES.inc()

    async def _receive(
        self, link: Link, channel: AbstractChannel, queue: str, handle: HandleMessages
    ) -> None:
        """Returns when the link is lost, or the broker has ended this consumer."""
        acknowledged = not is_gateway_queue(queue)
        gathered: deque[AbstractIncomingMessage] = deque(maxlen=_MAX_GATHERED)
        stirred = asyncio.Event()

        async def gather(message: AbstractIncomingMessage) -> None:
            link.note_received()
            gathered.append(message)
            stirred.set()

        ended = asyncio.create_task(link.lost.wait())
        ended.add_done_callback(lambda _: stirred.set())
        channel.close_callbacks.add(lambda *_: ended.cancel())
        try:
            async with link.call():
                underlay = await channel.get_underlay_channel()
                underlay.on_consumer_cancel_callbacks.add(lambda _: ended.cancel())
                await channel.set_qos(prefetch_count=_WORKER_PREFETCH)
                if acknowledged:
                    source = await self._topology.declare_shared(channel, queue)
                else:
                    source = await self._new_inbox(link, channel, queue)
                await source.consume(gather, no_ack=not acknowledged)
            self._not_receiving.discard(queue)
            while await stirred.wait() and not ended.done():
                stirred.clear()
                batch = list(gathered)
                gathered.clear()
                if bodies := [message.body for message in batch if _is_readable(message)]:
                    await handle(bodies)
                if acknowledged:
                    async with link.call():
                        await batch[-1].ack(multiple=True)
        finally:
            ended.cancel()

    async def _new_inbox(self, link: Link, channel: AbstractChannel, queue: str) -> AbstractQueue:
        """A classic queue's name is taken while its node is away, so each link has a new one."""
        if earlier := self._inboxes.get(queue):
            # Left bound on a frozen node, it would use up its publishers' credit and stop them.
            with suppress(Unavailable):
                async with link.own_channel() as spare, link.call():
                    await self._topology.unbind_inbox(spare, queue, earlier)
        link.may_idle = False
        inbox = self._inboxes[queue] = f"{queue}.{secrets.token_hex(4)}"
        return await self._topology.declare_inbox(channel, queue, inbox)


def command_message(body: bytes) -> Message:
    return Message(body, delivery_mode=DeliveryMode.PERSISTENT, type=_message_type(VERSION))


def _message_type(version: int) -> str:
    return f"ddz.{version}"


def _is_readable(message: AbstractIncomingMessage) -> bool:
    """Dropping one loses nothing: it is sent again, and may then reach a process that reads it."""
    if not message.body:
        return False  # The healer's probe.
    if message.type in [_message_type(version) for version in VERSIONS_READ]:
        return True
    metrics.OTHER_VERSIONS.inc()
    warn_seldom("dropped a message from another release", version=message.type)
    return False
