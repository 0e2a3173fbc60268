"""Tells home which sockets this gateway holds, in batches and in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import count
from random import Random

from ddz_accounts.tokens import token_digest
from ddz_gateway.sockets.client import Client
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.public.errors import Close, Refusal
from ddz_runtime.bus.queues import MAX_BATCH
from ddz_runtime.process.logs import log
from ddz_runtime.process.retrying import RETRY_SECONDS
from ddz_store import Failed, Store
from ddz_store.home import sockets
from ddz_store.home.sockets import Arrival, Greeting, SocketChange
from ddz_store.proofs import new_secret


class Presence:
    def __init__(
        self, store: Store, gateway: str, random: Random, welcome: Callable[[Client, Arrival], None]
    ) -> None:
        self._store, self._gateway, self._welcome = store, gateway, welcome
        self._random = random
        # Home knows a socket by a number. Even one whose `hello` got no reply may be registered.
        self._numbers: dict[Client, int] = {}
        self._next_number = count(1)
        # Nobody is greeted without a lease, so an outage adds no more than the sockets that close.
        self._changes: deque[tuple[Client, SocketChange]] = deque()
        self._has_changes = asyncio.Event()

    def open(self, client: Client) -> None:
        self._numbers[client] = next(self._next_number)
        self._add_change(client, self._numbers[client], token_digest(client.token))

    def close(self, client: Client) -> None:
        if number := self._numbers.pop(client, None):
            self._add_change(client, number, digest=None)

    async def run(self) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            await self.flush()

    async def flush(self) -> None:
        while self._changes:
            batch = [self._changes.popleft() for _ in range(min(MAX_BATCH, len(self._changes)))]
            try:
                greetings = await sockets.open_or_close(self._store, [one for _, one in batch])
            except Unavailable:
                self._changes.extendleft(one for one in reversed(batch) if not one[1].digest)
                for client, _ in batch:
                    send_away(client)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for (client, _), greeting in zip(batch, greetings, strict=True):
                if client in self._numbers:
                    self._answer_hello(client, greeting)

    def _add_change(self, client: Client, number: int, digest: str | None) -> None:
        secret = digest and new_secret(self._random)
        change = SocketChange(
            gateway=self._gateway, socket=number, digest=digest, new_secret=secret
        )
        self._changes.append((client, change))
        self._has_changes.set()

    def _answer_hello(self, client: Client, greeting: Greeting | Failed) -> None:
        if isinstance(greeting, Failed):
            log.error("an account cannot be read", error=greeting.error)
            send_away(client)
        elif greeting.arrival:
            self._welcome(client, greeting.arrival)
        elif greeting.refusal == Refusal.RATE_LIMITED:
            client.close(Close.TRY_AGAIN, "this account reconnects too often")
        else:
            client.reject(greeting.refusal or Refusal.UNAUTHORIZED)


def send_away(client: Client) -> None:
    client.close(Close.TRY_AGAIN, "cannot check the token now")
