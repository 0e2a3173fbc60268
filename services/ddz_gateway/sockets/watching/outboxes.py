"""Writes watchers' frames a few sockets at a time, so that players never wait behind a crowd."""

import asyncio
from collections import OrderedDict
from itertools import islice

from ddz_gateway.sockets.client import Client
from ddz_protocol.public.errors import Close

_SOCKETS_AT_ONCE = 16
_MAX_UNSENT_FRAMES = 256


class Outboxes:
    def __init__(self) -> None:
        self._unsent: OrderedDict[Client, list[str]] = OrderedDict()
        self._has_unsent = asyncio.Event()

    def put(self, client: Client, frame: str) -> None:
        if (frames := self._unsent.get(client)) is None:
            self._unsent[client] = [frame]
            self._has_unsent.set()
        elif len(frames) < _MAX_UNSENT_FRAMES:
            frames.append(frame)

    def flush(self, client: Client) -> None:
        frames = self._unsent.pop(client, ())
        if len(frames) >= _MAX_UNSENT_FRAMES:
            client.close(Close.TRY_AGAIN, "this gateway is too busy for watchers")
            return
        for frame in frames:
            client.send(frame)

    def discard(self, client: Client) -> None:
        self._unsent.pop(client, None)

    async def run(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            while self._unsent:
                await asyncio.sleep(0)
                for client in list(islice(self._unsent, _SOCKETS_AT_ONCE)):
                    self.flush(client)
