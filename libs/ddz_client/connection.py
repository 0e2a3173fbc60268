"""A socket that comes back by itself, and requests that survive its drops."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable

from picows.websockets.asyncio.client import ClientConnection
from picows.websockets.exceptions import ConnectionClosed

from ddz_client.deal_check import DealCheck
from ddz_client.dialer import Dialer, log
from ddz_client.errors import DdzError, raise_if_final, refusal_of
from ddz_client.frames import Frame
from ddz_client.patience import Patience
from ddz_client.state import PlayerState
from ddz_client.table import MissedEventError


class Connection:
    """Keeps `state` current through any of the dialer's gateways."""

    def __init__(self, dialer: Dialer, hello: Frame, patience: Patience) -> None:
        self.state = PlayerState()
        self.deals = DealCheck()
        self._dialer = dialer
        self._hello = hello
        self._patience = patience
        self._socket: ClientConnection | None = None
        self._answers: dict[str, Frame | None] = {}
        self._changed = asyncio.Event()
        self._failure: Exception | None = None
        self._keeper: asyncio.Task[None] | None = None

    @property
    def online(self) -> bool:
        return self._socket is not None

    async def open(self) -> None:
        self._keeper = asyncio.create_task(self._stay_connected())
        try:
            # The keeper has a deadline of its own, and fails this wait when it passes.
            await self.until(lambda: self.online, None)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        self._fail(DdzError("closed", "the client was closed"))
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def until(self, condition: Callable[[], bool], limit_s: float | None) -> None:
        """Wait for `condition`; raises `TimeoutError`, or whatever ended the connection."""
        async with asyncio.timeout(limit_s):
            while not condition():
                if self._failure:
                    raise self._failure
                await self._changed.wait()

    def announce(self) -> None:
        """Have every `until` look at its condition again."""
        self._changed.set()
        self._changed.clear()

    async def request(self, frame: Frame) -> Frame:
        """Send `frame` under one id, as often as it takes to learn its outcome."""
        frame = {**frame, "id": secrets.token_urlsafe(12)}
        delays = self._patience.retry_delays()
        self._answers[frame["id"]] = None
        try:
            async with asyncio.timeout(self._patience.request_s):
                while True:
                    answer = await self._attempt(frame)
                    if answer and answer["type"] != "error":
                        return answer
                    if answer and frame["type"] == "say":
                        raise refusal_of(answer)  # Later it would be out of place, and delay moves.
                    if answer:
                        raise_if_final(answer)
                    await asyncio.sleep(next(delays))
        except TimeoutError:
            raise DdzError("unavailable", f"no answer to `{frame['type']}`") from None
        finally:
            del self._answers[frame["id"]]

    async def _attempt(self, frame: Frame) -> Frame | None:
        request_id = frame["id"]
        # The answer to an earlier copy may have come during the pause.
        await self.until(lambda: self.online or self._answers[request_id] is not None, None)
        socket = self._socket
        if socket and self._answers[request_id] is None:
            with contextlib.suppress(ConnectionClosed, TimeoutError):
                await self._dialer.send(socket, self.deals.with_entropy(frame))
                await self.until(
                    lambda: self._answers[request_id] is not None or self._socket is not socket,
                    self._patience.answer_s,
                )
        answer, self._answers[request_id] = self._answers[request_id], None
        return answer

    async def _stay_connected(self) -> None:
        try:
            while True:
                socket = await self._dialer.dial(self._greet)
                try:
                    await self._listen(socket)
                finally:
                    self._socket = None
                    self.announce()
                    await socket.close()
                await asyncio.sleep(next(self._patience.retry_delays()))
        except Exception as failure:
            self._fail(failure)

    async def _greet(self, socket: ClientConnection) -> None:
        await self._dialer.send(socket, self._hello)
        while (frame := await self._receive(socket))["type"] != "welcome":
            if frame["type"] == "error":
                raise_if_final(frame)
        # Until the promised `table` comes, the state would show the game as it used to be.
        while self.state.status == "playing" and frame["type"] != "table":
            frame = await self._receive(socket)

    async def _listen(self, socket: ClientConnection) -> None:
        self._socket = socket
        try:
            while True:
                self.announce()
                await self._receive(socket)
        except (ConnectionClosed, MissedEventError) as drop:
            # A new socket starts with a whole `table`, which also mends a gap in the events.
            log.info("reconnecting: %s", drop)

    async def _receive(self, socket: ClientConnection) -> Frame:
        frame = await self._dialer.receive(socket)
        self.state.apply(frame)
        self.deals.see(frame)
        if frame.get("re") in self._answers:
            self._answers[frame["re"]] = frame
        return frame

    def _fail(self, failure: Exception) -> None:
        self._failure = self._failure or failure
        self.announce()
