"""The WebSocket at `/ws`, on the I/O-free core of `websockets`.

uvicorn hands upgraded connections to this class instead of to an ASGI app. Socket writes are most
of a gateway's work, and here a socket needs no task, a write never waits, and a reader that stops
reading can be dropped at once.
"""

import asyncio
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from ddz_gateway.connection import Connection
from ddz_gateway.hub import Hub
from ddz_protocol.errors import Close
from ddz_protocol.requests import MAX_FRAME_BYTES
from ddz_runtime.rooms import Rooms

# Beyond what the kernel holds. A whole game's frames are about a quarter of this.
_MAX_UNSENT_BYTES = 64 * 1024
# A silent client is pinged after one of these, and dropped if the next passes in silence too.
_KEEPALIVE_SECONDS = 10
_CLOSING_SECONDS = 5
# In one keepalive period: pings, fragments and the like, which the limit on requests never sees.
_MAX_IDLE_FRAMES = 1000
# One read can hold 40,000 frames, so a flood is cut off as it is parsed.
_SLICE_BYTES = 8192


class WebSocket(asyncio.Protocol):
    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, hub: Hub, rooms: Rooms, **_from_uvicorn: object) -> None:
        self._hub = hub
        self._rooms = rooms
        self._loop = asyncio.get_running_loop()
        self._core = ServerProtocol(max_size=MAX_FRAME_BYTES)
        self._connection: Connection | None = None
        self._message = bytearray()
        self._is_text = True
        self._silences = 0
        self._idle_frames = 0
        self._closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._timer = self._loop.call_later(_KEEPALIVE_SECONDS, self._keep_alive)

    def connection_lost(self, _error: Exception | None) -> None:
        self._timer.cancel()
        self._closing = True
        self._let_go()

    def data_received(self, data: bytes) -> None:
        self._silences = 0
        for start in range(0, len(data), _SLICE_BYTES):
            self._parse(data[start : start + _SLICE_BYTES])

    def send(self, frame: str) -> None:
        if not self._closing and self._core.state is State.OPEN:
            self._core.send_text(frame.encode())
            self._flush()

    def close(self, code: int, reason: str) -> None:
        if not self._closing and self._core.state is State.OPEN:
            self._core.send_close(code, reason)
            self._flush()

    def _parse(self, data: bytes) -> None:
        self._core.receive_data(data)
        for event in self._core.events_received():
            if isinstance(event, Request):
                self._shake_hands(event)
            elif isinstance(event, Frame):
                self._take(event)
        if self._idle_frames > _MAX_IDLE_FRAMES:
            self._idle_frames = 0
            # Unlike `close`, this discards whatever else comes without parsing or answering it.
            self._core.fail(Close.POLICY, "too many pings or fragments")
        self._flush()

    def _shake_hands(self, request: Request) -> None:
        if request.path.partition("?")[0] != "/ws":
            self._core.send_response(self._core.reject(HTTPStatus.NOT_FOUND, "Connect to /ws.\n"))
            return
        self._core.send_response(self._core.accept(request))
        if self._hub.full:
            self.close(Close.TRY_AGAIN, "this gateway is full")
        elif self._core.state is State.OPEN:
            self._connection = Connection(self._hub, self, self._rooms)

    def _take(self, frame: Frame) -> None:
        if self._closing or not frame.fin or frame.opcode in (Opcode.PING, Opcode.PONG):
            self._idle_frames += 1
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._is_text = frame.opcode is Opcode.TEXT
        elif frame.opcode is not Opcode.CONT:
            return  # The core answers pings and closes by itself.
        self._message += frame.data
        if not frame.fin:
            return
        message, self._message = self._message, bytearray()
        try:
            text = message.decode() if self._is_text else None
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "text must be UTF-8")
            return
        if self._connection:
            self._connection.receive(text)

    def _flush(self) -> None:
        transport = self._transport
        for data in self._core.data_to_send():
            if transport.is_closing():
                break
            if data:
                transport.write(data)
            else:
                transport.write_eof()
        if self._closing:
            return
        if self._core.state is not State.OPEN and self._core.close_expected():
            self._closing = True
            self._timer.cancel()
            self._timer = self._loop.call_later(_CLOSING_SECONDS, transport.abort)
            # Not at once: the session that is sending may be in the middle of a step.
            self._loop.call_soon(self._let_go)
        elif transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
            self.close(Close.TRY_AGAIN, "you read too slowly")

    def _let_go(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.closed()

    def _keep_alive(self) -> None:
        self._idle_frames = 0
        self._silences += 1
        if self._silences > 2 or self._core.state is not State.OPEN:
            self._transport.abort()
            return
        self._timer = self._loop.call_later(_KEEPALIVE_SECONDS, self._keep_alive)
        if self._silences == 2:
            self._core.send_ping(b"")
            self._flush()
