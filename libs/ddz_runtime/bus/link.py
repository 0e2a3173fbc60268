"""A process's link to one RabbitMQ node, which ends once the node has been silent for two seconds.

AMQP's heartbeats cannot notice that soon. Their interval binds both sides, so at one second the
broker would drop every process that stalls for two.
"""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, Self
from urllib.parse import urlsplit

import aio_pika
from aio_pika.abc import AbstractChannel, AbstractConnection, AbstractExchange
from aio_pika.exceptions import DeliveryError

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.tls import context_for
from ddz_runtime.process.logs import log_outage

# How the broker notices a client that has gone. A URL's own `heartbeat` comes first, and wins.
_HEARTBEAT_SECONDS = 5
_CONNECT_SECONDS = 3
_CLOSE_SECONDS = 1
_ABANDON_SECONDS = 30
_TICK_SECONDS = 0.25
_PING_AFTER_SECONDS = 0.5
# For a link that has made no call for `_BUSY_SECONDS`. A silent node is given up no later for it.
# It is over a second, so that one ping fills the 2 s between the heartbeats of a resting timer.
_IDLE_PING_AFTER_SECONDS = 1.2
_BUSY_SECONDS = 0.4
_SILENT_SECONDS = 2
# Longer than the queues take to elect new leaders when a node is killed.
_CALL_SECONDS = 5


class Link:
    """It has two connections, because an alarm blocks one that publishes, with its acks."""

    confirmed: AbstractChannel
    unconfirmed: AbstractChannel
    _publishing: AbstractConnection
    _consuming: AbstractConnection
    _consumers_ping: AbstractChannel

    def __init__(self, url: str) -> None:
        self.address = urlsplit(url).netloc.rpartition("@")[2]
        self.url = url
        self._clock = asyncio.get_running_loop().time
        self.lost = asyncio.Event()
        self.why_lost = "the connection was lost"
        # During a disk or memory alarm, the broker reads nothing that is published.
        self.has_alarm = False
        # A gateway's lease rests on `heard_at`, so its link never counts as idle.
        self.may_idle = True
        self._received_at = self._confirmed_at = self._called_at = self._clock()
        # When the oldest unconfirmed message was published that no ping has followed yet.
        self._unproven_since: float | None = None
        self._calls: set[asyncio.Timeout] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[Self]:
        url = f"{self.url}{'&' if '?' in self.url else '?'}heartbeat={_HEARTBEAT_SECONDS}"
        connections: list[AbstractConnection] = []
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                tls = context_for(url)
                for _ in range(2):
                    connections.append(await aio_pika.connect(url, ssl_context=tls))
                self._publishing, self._consuming = connections
                self.confirmed = await self._publishing.channel(on_return_raises=True)
                self.unconfirmed = await self._publishing.channel(publisher_confirms=False)
                self._consumers_ping = await self._consuming.channel(publisher_confirms=False)
            for channel in (self.confirmed, self.unconfirmed, self._consumers_ping):
                channel.close_callbacks.add(lambda *_: self.drop(self.why_lost))
            self._received_at = self._clock()
            self._start(self._watch())
            yield self
        finally:
            # A silent node answers no goodbye, and the next node should be tried at once.
            patience = 0 if self.lost.is_set() else _CLOSE_SECONDS
            self.drop(self.why_lost)
            for task in self._tasks:
                task.cancel()
            if closing := [self._start(_close(connection)) for connection in connections]:
                await asyncio.wait(closing, timeout=patience)

    @property
    def heard_at(self) -> float:
        """When both connections were last known to work, on the event loop's clock."""
        return min(self._received_at, self._unproven_since or self._received_at)

    def note_received(self) -> None:
        self._received_at = self._clock()

    def drop(self, why: str) -> None:
        """Give the node up, and fail every call that is waiting for it."""
        if not self.lost.is_set():
            self.why_lost = why
            self.lost.set()
            for call in self._calls:
                if not call.expired():
                    call.reschedule(self._clock())

    @asynccontextmanager
    async def call(self, seconds: float = _CALL_SECONDS) -> AsyncIterator[None]:
        """Around any use of a channel. Raises `Unavailable` on an error, or when time is up."""
        if self.lost.is_set():
            raise Unavailable(self.why_lost)
        self._called_at = self._clock()
        async with as_unavailable(), asyncio.timeout(seconds) as call:
            self._calls.add(call)
            try:
                yield
            finally:
                self._calls.discard(call)

    @asynccontextmanager
    async def own_channel(self) -> AsyncIterator[AbstractChannel]:
        """For a consumer, or for a request that may be refused, since that closes its channel."""
        async with self.call():
            channel = await self._consuming.channel(publisher_confirms=False)
        try:
            yield channel
        finally:
            if not self.lost.is_set():
                self._start(_close(channel))

    async def publish_confirmed(
        self, message: aio_pika.Message, queue: str, exchange: AbstractExchange | None = None
    ) -> None:
        """To a queue, which must exist; or to `exchange`, which may have nothing bound to it."""
        began = self._clock()
        try:
            async with self.call():
                through = exchange or self.confirmed.default_exchange
                await through.publish(message, queue, mandatory=exchange is None)
        except Unavailable as failure:
            if isinstance(failure.__cause__, DeliveryError):
                self._confirmed_at = self._clock()  # A refusal is an answer too.
            elif self._confirmed_at < began and not self.has_alarm:
                # A node that is cut off from the others answers pings, but confirms nothing.
                self.drop(f"it has confirmed nothing for {_CALL_SECONDS} s")
            raise
        self._confirmed_at = self._clock()

    async def publish_unconfirmed(
        self, message: aio_pika.Message, queue: str, exchange: AbstractExchange
    ) -> None:
        """One write to a queue on a silent node hangs its channel, so a ping follows these."""
        self._unproven_since = self._unproven_since or self._clock()
        async with self.call(_SILENT_SECONDS):
            await exchange.publish(message, queue, mandatory=False)

    async def _watch(self) -> None:
        pinging: asyncio.Task[None] | None = None
        counted_from = self._clock()
        while not self.lost.is_set():
            began = self._clock()
            is_idle = self.may_idle and not self._calls and began - self._called_at > _BUSY_SECONDS
            ping_after = _IDLE_PING_AFTER_SECONDS if is_idle else _PING_AFTER_SECONDS
            if (until_ping := self.heard_at + ping_after - began) > 0:
                await asyncio.sleep(until_ping)
            else:
                if pinging is None or pinging.done():
                    pinging = self._start(self._ping())
                await asyncio.wait([pinging], timeout=_TICK_SECONDS)
            await self._wait_out_alarm()
            now = self._clock()
            if now - began > max(until_ping, _TICK_SECONDS) + _TICK_SECONDS:
                # An alarm, or a stall of this process, is not the node's silence.
                counted_from = max(counted_from, now - _SILENT_SECONDS / 2)
            if now - max(self.heard_at, counted_from) >= _SILENT_SECONDS:
                self.drop(f"it has been silent for {_SILENT_SECONDS} s")

    async def _wait_out_alarm(self) -> None:
        # `ready()` blocks only during an alarm, so at other times no other task sees the flag.
        if transport := self._publishing.transport:
            self.has_alarm = True
            await transport.ready()
            self.has_alarm = False

    async def _ping(self) -> None:
        # AMQP has no ping. The node answers this by itself, without any queue or other node.
        try:
            if self._unproven_since == self.heard_at:
                await self.unconfirmed.set_qos(prefetch_count=1)
                self._unproven_since = None
            else:
                await self._consumers_ping.set_qos(prefetch_count=1)
                self.note_received()
        except Exception:
            self.drop(self.why_lost)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """In the background. If the work fails, the link is lost, and that is what is reported."""

        def forget(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            with suppress(asyncio.CancelledError):
                task.exception()

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(forget)
        return task


async def _close(opened: AbstractConnection | AbstractChannel) -> None:
    """When aio-pika's `close()` is cancelled, it waits once more, and that can be for ever."""
    closing = asyncio.ensure_future(opened.close())
    try:
        await asyncio.wait([closing], timeout=_ABANDON_SECONDS)
    finally:
        while closing.cancel():  # noqa: ASYNC110 (each round cancels one of its waits)
            await asyncio.sleep(0)
    await closing


@asynccontextmanager
async def as_unavailable() -> AsyncIterator[None]:
    try:
        yield
    except Unavailable:
        raise
    except (Exception, asyncio.CancelledError) as error:
        # A dying connection fails the calls that wait on it in every way: with a bare `Exception`,
        # or as cancelled though nobody cancelled this task.
        task = asyncio.current_task()
        if task is not None and task.cancelling():
            raise asyncio.CancelledError from error
        log_outage("RabbitMQ", error)
        raise Unavailable(str(error)) from error
