"""A player's WebSocket, on picows: it needs no task, so one process can hold many thousands."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from msgspec.json import decode, encode
from picows import WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from ddz_client import socket_url

_CONNECT_SECONDS = 30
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

    async def open(self) -> None:
        """Raises `OSError` if no WebSocket comes of it."""
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                _, listener = await ws_connect(
                    lambda: self,
                    self._url,
                    websocket_handshake_timeout=_CONNECT_SECONDS,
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

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if kind == WSMsgType.CLOSE:
            transport.disconnect()
        elif kind == WSMsgType.TEXT and not transport.underlying_transport.is_closing():
            self._on_frame(decode(frame.get_payload_as_memoryview()))

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.closed.set()
