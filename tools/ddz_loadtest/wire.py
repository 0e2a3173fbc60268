"""A WebSocket client with no task of its own, so that one process can hold many thousands."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Any, cast

from msgspec.json import decode, encode
from websockets.client import ClientProtocol
from websockets.http11 import Response
from websockets.protocol import State
from websockets.uri import parse_uri

from ddz_client import socket_url
from ddz_runtime.text_frames import WHOLE_TEXT, measure_frame

_CONNECT_SECONDS = 30
_opened = count()
_END_OF_HEADERS = b"\r\n\r\n"


def _own_end(host: str) -> tuple[str, int] | None:
    """Binds every other socket first, where the address family is plain.

    Linux gives even ports to `connect` and odd ones to `bind`. Once its 14,000 even ones are taken,
    each `connect` searches them all, and the stall would be measured as the server's latency.
    """
    is_ipv4 = host.replace(".", "").isdigit()
    return ("0.0.0.0", 0) if is_ipv4 and next(_opened) % 2 else None


class Wire(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, url: str, on_frame: Callable[[Any], None]) -> None:
        self._core = ClientProtocol(parse_uri(socket_url(url)))
        self._on_frame = on_frame
        self._partial = b""
        self._opened = asyncio.Event()
        self.closed = asyncio.Event()

    async def open(self) -> None:
        """Raises `OSError` if no WebSocket comes of it."""
        uri, loop = self._core.uri, asyncio.get_running_loop()
        async with asyncio.timeout(_CONNECT_SECONDS):
            await loop.create_connection(
                lambda: self,
                uri.host,
                uri.port,
                ssl=uri.secure or None,
                local_addr=_own_end(uri.host),
            )
            await self._opened.wait()
        if self._core.state is not State.OPEN:
            self.cut()
            raise ConnectionError("the server refused the WebSocket")

    def send(self, frame: object) -> None:
        if self._core.state is State.OPEN:
            self._core.send_text(encode(frame))
            self._flush()

    def cut(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._core.send_request(self._core.connect())
        self._flush()

    def connection_lost(self, _error: Exception | None) -> None:
        self._core.parser.close()  # It refers to the core, and that cycle would keep both.
        self._opened.set()
        self.closed.set()

    def data_received(self, data: bytes) -> None:
        data, self._partial, start = self._partial + data, b"", 0
        if not self._opened.is_set():
            start = data.find(_END_OF_HEADERS) + len(_END_OF_HEADERS)
            if start < len(_END_OF_HEADERS):
                self._partial = data
                return
            self._parse(data[:start])
            if self._core.state is not State.OPEN:
                self._opened.set()
                return
        while start < len(data) and not self._transport.is_closing():
            begin, end = measure_frame(data, start)
            if end > len(data):
                self._partial = data[start:]
                return
            if data[start] == WHOLE_TEXT:
                self._on_frame(decode(data[begin:end]))
            else:
                self._parse(data[start:end])
            start = end

    def _parse(self, data: bytes) -> None:
        self._core.receive_data(data)
        for event in self._core.events_received():
            if isinstance(event, Response):
                self._opened.set()
        self._flush()
        if self._core.close_expected():
            self._transport.close()

    def _flush(self) -> None:
        for data in self._core.data_to_send():
            if data and not self._transport.is_closing():
                self._transport.write(data)
