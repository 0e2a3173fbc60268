"""A broker that can lose, repeat and delay messages, and go away."""

import asyncio
from collections import defaultdict, deque

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.queues import Bus

_PREFETCH = 8
_SILENCE_NOTICED_SECONDS = 2


def promptly(_queue, _body):
    return [0.001]


def first_gets(delays, marker):
    """A fate for the first message that holds `marker`; the rest arrive promptly."""
    met = []

    def fate(queue, body):
        if marker in body and not met:
            met.append(body)
            return delays
        return promptly(queue, body)

    return fate


def nothing_reaches_gateways(queue, body):
    return [] if queue.startswith("gateway") else promptly(queue, body)


class Broker:
    def __init__(self):
        self.up = True
        # (queue, body) -> the delay of each copy to deliver: none loses it, two repeat it.
        self.fate = promptly
        self.on_publish = lambda queue, body: None
        self.queues = defaultdict(deque)
        self.published = deque(maxlen=10_000)
        self._changed = defaultdict(asyncio.Event)

    def accept(self, queue, body):
        self.published.append((queue, body))
        self.on_publish(queue, body)
        for delay in self.fate(queue, body):
            asyncio.get_running_loop().call_later(delay, self.put, queue, body)

    def put(self, queue, body):
        self.queues[queue].append(body)
        self._changed[queue].set()

    def give_back(self, queue, bodies):
        self.queues[queue].extendleft(reversed(bodies))
        if bodies:  # Otherwise consumers keep their places in line, and so take turns.
            self._changed[queue].set()

    def stop(self, keep_data=True):
        self.up = False
        if not keep_data:
            self.queues.clear()

    def start(self):
        self.up = True
        for changed in self._changed.values():
            changed.set()

    async def take(self, queue):
        while not (self.up and self.queues[queue]):
            self._changed[queue].clear()
            await self._changed[queue].wait()
        waiting = self.queues[queue]
        return [waiting.popleft() for _ in range(min(_PREFETCH, len(waiting)))]


class BrokerLink(Bus):
    """One process's connection. `step` is awaited wherever that process could stop."""

    def __init__(self, broker, step):
        self.state = "up"  # Or "refusing", or "silent".
        self._broker = broker
        self._step = step

    @property
    def ready(self):
        return self._broker.up and self.state == "up"

    async def run(self):
        await asyncio.Future()

    async def publish(self, queue, lines):
        await self._step("before publish")
        if self.ready:
            self._broker.accept(queue, b"\n".join(lines))
            await self._step("after publish")
        if self.state == "silent":
            await asyncio.sleep(_SILENCE_NOTICED_SECONDS)
            raise Unavailable("the broker is silent")
        if not self.ready:
            raise Unavailable("the broker is away")

    async def consume(self, queue, handle):
        while True:
            if self.state != "up":
                await asyncio.sleep(0.05)
                continue
            unacknowledged = await self._broker.take(queue)
            try:
                await self._step("after delivery")
                if self.state == "up":
                    await handle(unacknowledged)
                elif self.state == "silent":
                    await asyncio.sleep(_SILENCE_NOTICED_SECONDS)
                    continue
                if self.ready:
                    unacknowledged = []
            finally:
                self._broker.give_back(queue, unacknowledged)
