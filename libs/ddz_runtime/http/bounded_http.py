"""uvicorn's HTTP, with limits that none of its options gives, and a way to decline an upgrade.

Its `timeout_keep_alive` starts only after a response and stops at the next byte, so it waits for
ever on a silent or unfinished request. With httptools it keeps headers of any size, and queues any
number of pipelined requests. Its h11 parser bounds those two, but not the wait, and it refuses
large headers without the protocol's 431. This class overrides uvicorn's internals, so
pyproject.toml caps uvicorn's version. `make bench ARGS=internals` shows what they prevent.
"""

import asyncio
import json
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from ddz_runtime.http.parsing_turns import ParsingTurns

# From connecting, or from a later request's first byte, to the response. No route takes as long.
EXCHANGE_SECONDS = 30.0
# Between requests. A proxy must be the one to close, or a request may cross the close and get a
# 502. Google's load balancers keep a connection for 600 s, and most others for 60 to 120 s.
IDLE_SECONDS = 620
# In one process. Past it, the connection that has been idle longest is closed.
MAX_IDLE = 10_000
MAX_HEAD_BYTES = 32 * 1024
MAX_PIPELINED = 32
# One read can hold thousands of requests, so the limits are checked as it is parsed.
_SLICE_BYTES = 4096

_REFUSAL = json.dumps(
    {"code": "too_large", "message": f"Headers may have {MAX_HEAD_BYTES} bytes at most."}
)
_HEAD_TOO_LARGE = (
    "HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
    f"content-length: {len(_REFUSAL)}\r\nconnection: close\r\n\r\n{_REFUSAL}"
).encode()

_idle: OrderedDict["BoundedHttp", None] = OrderedDict()


class BoundedHttp(HttpToolsProtocol):
    _cutoff: asyncio.TimerHandle
    # All of the present request but its body, so that trailers count too.
    _head_bytes = 0
    _upgraded = False

    def __init__(
        self, turns: ParsingTurns, admits_socket: Callable[[Any], bool], **from_uvicorn: Any
    ) -> None:
        """`admits_socket` is given the ASGI scope of each WebSocket handshake."""
        super().__init__(**from_uvicorn)
        self._turns, self._admits_socket = turns, admits_socket

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._cutoff = self.loop.call_later(EXCHANGE_SECONDS, self.transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._cutoff.cancel()
        _idle.pop(self, None)
        self._turns.discard(self._take)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        if self in _idle:
            del _idle[self]
            self._cut_off_after(EXCHANGE_SECONDS)
        self._turns.add(self._take, data)

    def _take(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        for start in range(0, len(data), _SLICE_BYTES):
            piece = data[start : start + _SLICE_BYTES]
            self._head_bytes += len(piece)
            self._parse(piece)
            if self._upgraded or self.transport.is_closing():
                return
            if self._head_bytes > MAX_HEAD_BYTES:
                self.transport.write(_HEAD_TOO_LARGE)
                self.transport.close()
                return
            if len(self.pipeline) > MAX_PIPELINED:
                self.transport.abort()
                return

    def on_headers_complete(self) -> None:
        if not self._declines_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._declines_upgrade():
            self._head_bytes = 0
            super().on_message_complete()

    def on_response_complete(self) -> None:
        if self.pipeline:
            self._cut_off_after(EXCHANGE_SECONDS)
        elif not self.transport.is_closing():
            self._cut_off_after(IDLE_SECONDS)
            _idle[self] = None
            if len(_idle) > MAX_IDLE:
                _idle.popitem(last=False)[0].transport.abort()
        super().on_response_complete()

    def handle_websocket_upgrade(self) -> None:
        self._upgraded = True
        self._cutoff.cancel()
        super().handle_websocket_upgrade()

    def _cut_off_after(self, seconds: float) -> None:
        self._cutoff.cancel()
        self._cutoff = self.loop.call_later(seconds, self.transport.abort)

    def _parse(self, data: bytes) -> None:
        try:
            self.parser.feed_data(data)
        except HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except HttpParserUpgrade as upgrade:
            if self._should_upgrade() and self._admits_socket(self.scope):
                self.handle_websocket_upgrade()
            elif self.parser.get_method() == b"CONNECT":
                self.send_400_response("This is no proxy.")
            else:
                self._parse_without_upgrade(rest=data[upgrade.args[0] :])

    def _declines_upgrade(self) -> bool:
        return self.parser.should_upgrade() and not self._should_upgrade()

    def _parse_without_upgrade(self, rest: bytes) -> None:
        """Java's client offers HTTP/2 on every request, and httptools would then skip the body."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = HttpRequestParser(self)
        self._parse(b"\r\n".join([*lines, b"", rest]))
