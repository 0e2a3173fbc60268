"""Tells home which sockets this gateway holds, in batches and in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Protocol

from ddz_gateway.accounts.tokens import token_digest
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.session import Session
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.public.errors import Close, Refusal
from ddz_runtime.bus.queues import MAX_BATCH
from ddz_runtime.process.logs import log
from ddz_runtime.process.retrying import RETRY_SECONDS
from ddz_store import Failed, Store
from ddz_store.home import sockets
from ddz_store.home.sockets import Arrival, Greeting, SocketChange


class Caller(Client, Protocol):
    """A client that has connected, and may not have been welcomed yet."""

    session: Session | None

    def welcome(self, arrival: Arrival, session: Session) -> None: ...


class Presence:
    def __init__(
        self, store: Store, gateway: str, welcome: Callable[[Caller, Arrival], None]
    ) -> None:
        self._store = store
        self._gateway = gateway
        self._welcome = welcome
        # Home knows a socket by a number. Even one whose `hello` got no reply may be registered.
        self._numbers: dict[Caller, int] = {}
        self._next_number = count(1)
        # Nobody is greeted without a lease, so an outage adds no more than the sockets that close.
        self._changes: deque[tuple[Caller, SocketChange]] = deque()
        self._has_changes = asyncio.Event()

    def open(self, caller: Caller, token: str) -> None:
        number = self._numbers[caller] = next(self._next_number)
        self._changes.append(
            (caller, SocketChange(gateway=self._gateway, socket=number, digest=token_digest(token)))
        )
        self._has_changes.set()

    def close(self, caller: Caller) -> None:
        if number := self._numbers.pop(caller, None):
            self._changes.append(
                (caller, SocketChange(gateway=self._gateway, socket=number, digest=None))
            )
            self._has_changes.set()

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
                for caller, _ in batch:
                    send_away(caller)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for (caller, _), greeting in zip(batch, greetings, strict=True):
                if caller in self._numbers:
                    self._answer_hello(caller, greeting)

    def _answer_hello(self, caller: Caller, greeting: Greeting | Failed) -> None:
        if isinstance(greeting, Failed):
            log.error("an account cannot be read", error=greeting.error)
            send_away(caller)
        elif greeting.arrival:
            self._welcome(caller, greeting.arrival)
        elif greeting.refusal == Refusal.RATE_LIMITED:
            caller.close(Close.TRY_AGAIN, "this account reconnects too often")
        else:
            caller.reject(greeting.refusal or Refusal.UNAUTHORIZED)


def send_away(caller: Caller) -> None:
    caller.close(Close.TRY_AGAIN, "cannot check the token now")
