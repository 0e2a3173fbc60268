"""A player's WebSocket, on picows: it needs no task, so one process can hold many thousands."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from msgspec.json import decode, encode
from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from ddz_client import Patience, socket_url

_CONNECT_SECONDS = 30
# The event loop's timers may be early by less than this.
_TIMER_SECONDS = 0.01
# With only one, a stall of this process would be taken for the gateway's silence.
_LOOKS_FOR_A_PONG = 3
_READ_BUFFER_BYTES = 2048
_sockets_opened = count()


def _local_address(host: str) -> tuple[str, int] | None:
    """Binds every other socket before it connects, where the host is an IPv4 address.

    Linux gives even ports to `connect` and odd ones to `bind`. Once its 14,000 even ones are taken,
    each `connect` searches them all, and the stall would be measured as the server's latency.
    """
    is_ipv4 = host.replace(".", "").isdigit()
    return ("0.0.0.0", 0) if is_ipv4 and next(_sockets_opened) % 2 else None


class GameSocket(WSListener):
    _transport: WSTransport

    def __init__(self, url: str, on_frame: Callable[[Any], None], key: str | None = None) -> None:
        self._headers = {"X-Loadtest-Key": key} if key else None
        self._url = socket_url(url)
        self._on_frame = on_frame
        self.closed = asyncio.Event()
        self.went_silent = False
        self.close_code: int | None = None
        self._loop = asyncio.get_running_loop()
        self._heard_at = self._loop.time()
        self._next_check: asyncio.TimerHandle | None = None

    async def open(self, seconds: float = _CONNECT_SECONDS) -> None:
        """Raises `OSError` if no WebSocket comes of it."""
        try:
            async with asyncio.timeout(seconds):
                _, listener = await ws_connect(
                    lambda: self,
                    self._url,
                    websocket_handshake_timeout=seconds,
                    extra_headers=self._headers,
                    read_buffer_init_size=_READ_BUFFER_BYTES,
                    local_addr=_local_address(urlsplit(self._url).hostname or ""),
                )
        except WSError as error:
            raise ConnectionError(f"the server refused the WebSocket: {error}") from None
        if listener is None:
            raise ConnectionError("the server hung up during the handshake")

    def send(self, frame: object) -> None:
        if not self._transport.underlying_transport.is_closing():
            self._transport.send(WSMsgType.TEXT, encode(frame))

    def cut(self) -> None:
        """Drop the connection with no goodbye, as a phone that loses its signal does."""
        self._transport.disconnect(graceful=False)

    def keep_alive(self, patience: Patience) -> None:
        """From now on, ping when the gateway has been quiet, and cut the socket if it stays so."""
        if self.closed.is_set():
            return
        until_ping = self._heard_at + patience.ping_s - self._loop.time()
        if until_ping > _TIMER_SECONDS:
            self._next_check = self._loop.call_later(until_ping, self.keep_alive, patience)
        else:
            self.send({"type": "ping"})
            self._await_pong(patience, self._heard_at, _LOOKS_FOR_A_PONG)

    def _await_pong(self, patience: Patience, heard_before: float, looks_left: int) -> None:
        if self._heard_at != heard_before:
            self.keep_alive(patience)
        elif looks_left:
            pause = patience.pong_s / _LOOKS_FOR_A_PONG
            self._next_check = self._loop.call_later(
                pause, self._await_pong, patience, heard_before, looks_left - 1
            )
        else:
            self.went_silent = True
            self.cut()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport, self._heard_at = transport, self._loop.time()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind, self._heard_at = frame.msg_type, self._loop.time()
        if kind == WSMsgType.CLOSE:
            self.close_code = int(frame.get_close_code())  # type: ignore[call-overload]
            transport.disconnect()
        elif kind == WSMsgType.TEXT and not transport.underlying_transport.is_closing():
            self._on_frame(decode(frame.get_payload_as_memoryview()))

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.closed.set()
        if self._next_check:
            self._next_check.cancel()
