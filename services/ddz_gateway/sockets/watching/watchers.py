"""All of a gateway's watchers: one at most for each socket, and a limit for each address."""

import asyncio
from collections import Counter

from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.deadlines import Deadlines
from ddz_gateway.sockets.watching.finder import Finder
from ddz_gateway.sockets.watching.outboxes import Outboxes, Spectator
from ddz_gateway.sockets.watching.watcher import Watcher, WatchWiring
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Unwatch, Watch
from ddz_runtime.process import metrics
from ddz_runtime.process.service import Context

_ADDRESS_IS_FULL = "Too many are watching from your network's address."


class Watchers:
    def __init__(self, context: Context, channels: Channels) -> None:
        self._most_from_an_address = context.settings.watchers_per_address
        self._by_client: dict[Spectator, Watcher] = {}
        self._count_by_address: Counter[str] = Counter()
        self._outboxes = Outboxes()
        finder = Finder(context.store)
        deadlines = Deadlines(context.settings.answer_seconds, Watcher.give_up)
        self._wiring = WatchWiring(finder, channels, self._outboxes, deadlines, self._forget)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for part in (self._outboxes, self._wiring.deadlines, self._wiring.finder):
                tasks.create_task(part.run())

    def watch(self, client: Spectator, request: Watch) -> bool:
        """False where it is refused at once."""
        if earlier := self._by_client.get(client):
            earlier.end()
        watcher = self._by_client[client] = Watcher(client, request, self._wiring)
        self._count_by_address[client.address] += 1
        metrics.WATCHERS.inc()
        if 0 < self._most_from_an_address < self._count_by_address[client.address]:
            watcher.turn_away(Refusal.TOO_MANY_WATCHERS, message=_ADDRESS_IS_FULL)
        return client in self._by_client

    def unwatch(self, client: Spectator, request: Unwatch) -> None:
        watcher = self._by_client.get(client)
        if watcher and request.table in (None, watcher.table):
            watcher.end()
        self._outboxes.put(client, frames.answering(to_text(frames.Ok()), request.id))

    def take_seat(self, client: Spectator) -> None:
        """The client has heard the last of its watch when this returns."""
        if watcher := self._by_client.get(client):
            watcher.turn_away(Refusal.ALREADY_SEATED, "seated")
        self._outboxes.flush(client)

    def release(self, client: Spectator) -> None:
        """Its socket has closed."""
        if watcher := self._by_client.get(client):
            watcher.end()
        self._outboxes.discard(client)

    def _forget(self, client: Spectator) -> None:
        del self._by_client[client]
        self._count_by_address[client.address] -= 1
        if not self._count_by_address[client.address]:
            del self._count_by_address[client.address]
        metrics.WATCHERS.dec()
        client.watch_ended()
