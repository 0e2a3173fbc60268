"""Tells Redis which sockets this gateway holds, in batches and in order."""

import asyncio
from collections import deque
from collections.abc import Callable

from ddz_gateway.accounts.tokens import token_digest
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Hello
from ddz_runtime.bus.queues import MAX_BATCH
from ddz_runtime.process.logs import log
from ddz_runtime.process.retrying import RETRY_SECONDS
from ddz_store import Failed, Store
from ddz_store.home import sockets
from ddz_store.home.sockets import Arrival, Greeting, SocketChange


class Presence:
    def __init__(
        self, store: Store, gateway: str, on_hello: Callable[[int, Arrival | Refusal], None]
    ) -> None:
        self._store = store
        self._gateway = gateway
        self._on_hello = on_hello
        # Nobody is greeted without a lease, so an outage adds no more than the sockets that close.
        self._changes: deque[SocketChange] = deque()
        self._has_changes = asyncio.Event()

    def open(self, socket: int, hello: Hello) -> None:
        self._changes.append(SocketChange(self._gateway, socket, token_digest(hello.token)))
        self._has_changes.set()

    def close(self, socket: int) -> None:
        self._changes.append(SocketChange(self._gateway, socket, None))
        self._has_changes.set()

    async def report_changes(self) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            await self.flush()

    async def flush(self) -> None:
        while self._changes:
            batch = [self._changes.popleft() for _ in range(min(MAX_BATCH, len(self._changes)))]
            try:
                greetings = await sockets.open_or_close(self._store, batch)
            except Unavailable:
                self._changes.extendleft(change for change in reversed(batch) if not change.digest)
                for change in batch:
                    if change.digest:
                        self._on_hello(change.socket, Refusal.UNAVAILABLE)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for change, greeting in zip(batch, greetings, strict=True):
                if change.digest:
                    self._on_hello(change.socket, _arrival_or_refusal(greeting))


def _arrival_or_refusal(greeting: Greeting | Failed) -> Arrival | Refusal:
    if isinstance(greeting, Failed):
        log.error("an account cannot be read", error=greeting.error)
        return Refusal.UNAVAILABLE
    return greeting.arrival or greeting.refusal or Refusal.UNAVAILABLE
