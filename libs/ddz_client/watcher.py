"""Follows a game, or a friends' table through its rematches, with no account."""

import asyncio
from collections.abc import Sequence
from typing import Self

from picows.websockets.asyncio.client import ClientConnection
from picows.websockets.exceptions import ConnectionClosed

from ddz_client.dialer import Dialer, log
from ddz_client.errors import DdzError, raise_if_final
from ddz_client.frames import Frame, Observer
from ddz_client.patience import Patience
from ddz_client.state import WatcherState
from ddz_client.table import MissedEventError, PublicTable

_ENDED_MEANWHILE = ("unknown_table", "unknown_code")


class Watcher:
    """Use as `async with Watcher(url, table=...) as watcher`, and `async for frame in watcher`."""

    def __init__(
        self,
        url: str | Sequence[str],
        *,
        table: str | None = None,
        code: str | None = None,
        token: str | None = None,
        patience: Patience | None = None,
        observer: Observer | None = None,
    ) -> None:
        if (table is None) == (code is None):
            raise ValueError("give either a table's id or the code of a friends' table")
        target = {"table": table} if code is None else {"code": code}
        self._request = {
            "type": "watch",
            "id": "watch",
            **target,
            **({"token": token} if token else {}),
        }
        self._patience = patience or Patience()
        self._dialer = Dialer(url, self._patience, observer)
        self._state = WatcherState()
        self._socket: ClientConnection | None = None
        # The answer to `watch`, until the caller has had it.
        self._answer: Frame | None = None
        self._has_ended = False

    @property
    def table(self) -> PublicTable | None:
        """As of the latest frame that was yielded. Between games, the last one."""
        return self._state.table

    async def __aenter__(self) -> Self:
        self._socket = await self._dialer.dial(self._ask_to_watch)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._has_ended = True
        await self._hang_up()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Frame:
        while not self._has_ended:
            try:
                frame = await self._next_frame()
                self._state.apply(frame)
            except (ConnectionClosed, MissedEventError) as drop:
                log.info("reconnecting: %s", drop)
                await self._hang_up()
                await asyncio.sleep(next(self._patience.retry_delays()))
            except DdzError as refusal:
                if refusal.code not in _ENDED_MEANWHILE:
                    raise
                self._has_ended = True
            else:
                is_last = frame["type"] == "finished" and "table" in self._request
                self._has_ended = is_last or frame["type"] == "unwatched"
                return frame
        raise StopAsyncIteration

    async def _next_frame(self) -> Frame:
        if self._socket is None:
            self._socket = await self._dialer.dial(self._ask_to_watch)
        answer, self._answer = self._answer, None
        return answer or await self._dialer.receive(self._socket)

    async def _ask_to_watch(self, socket: ClientConnection) -> None:
        await self._dialer.send(socket, self._request)
        while "re" not in (answer := await self._dialer.receive(socket)):
            pass
        if answer["type"] == "error":
            raise_if_final(answer)
            raise ConnectionError(answer["code"])  # Another gateway may do better.
        self._answer = answer

    async def _hang_up(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()
