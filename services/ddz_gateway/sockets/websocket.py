"""The WebSocket at `/ws`. uvicorn hands upgraded connections to picows instead of to an ASGI app.

picows does the handshake and the framing, and needs no task for a socket. It leaves fragments and
control frames to its listener. The rest here is limits that no library gives: on a reader that
stops reading, and on floods of pings or fragments.
"""

import asyncio

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, WSUpgradeRequest

from ddz_gateway.sockets.connection import Connection
from ddz_gateway.sockets.hub import Hub
from ddz_protocol.public.errors import Close
from ddz_protocol.public.requests import MAX_FRAME_BYTES
from ddz_runtime.http.addresses import counted_address
from ddz_runtime.http.peers import client_host

# Beyond what the kernel holds. A whole game's frames are about a quarter of this.
_MAX_UNSENT_BYTES = 64 * 1024
# A silent client is pinged after one of these, and dropped if the next passes in silence too.
_KEEPALIVE_SECONDS = 10
_CLOSING_SECONDS = 5
# In one keepalive period: pings, fragments and the like, which the limit on requests never sees.
_MAX_IDLE_FRAMES = 1000
# Looked up once, because an enum's attributes are slow and every frame needs these.
_TEXT, _CONTINUATION, _CLOSE = WSMsgType.TEXT, WSMsgType.CONTINUATION, WSMsgType.CLOSE
_PING, _PONG = WSMsgType.PING, WSMsgType.PONG


def route(hub: Hub, request: WSUpgradeRequest) -> "WebSocket | None":
    if request.path.partition(b"?")[0].lstrip(b"/") != b"ws":
        return None
    return WebSocket(hub, ",".join(request.headers.getall("x-forwarded-for", ())))


class WebSocket(WSListener):
    """Gives a `Connection` whole messages, and is its `Wire`."""

    _socket: WSTransport
    _tcp: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, hub: Hub, forwarded_for: str) -> None:
        self._forwarded_for = forwarded_for
        self._hub = hub
        self._loop = asyncio.get_running_loop()
        self._connection: Connection | None = None
        # The kind and the bytes so far of a message that comes in fragments.
        self._message_type: WSMsgType | None = None
        self._message = b""
        self._silences = 0
        self._idle_frames = 0

    def send(self, frame: str) -> None:
        if not self._tcp.is_closing():
            self._socket.send(_TEXT, frame)

    def close(self, code: int | WSCloseCode, reason: str) -> None:
        if self._socket.is_close_frame_sent or self._tcp.is_closing():
            return
        self._socket.send_close(code, reason.encode())  # type: ignore[arg-type]
        self._timer.cancel()
        self._timer = self._loop.call_later(_CLOSING_SECONDS, self._tcp.abort)
        # Not at once: the session that is sending may be in the middle of a step.
        self._loop.call_soon(self._let_go)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._socket, self._tcp = transport, transport.underlying_transport
        self._tcp.set_write_buffer_limits(high=_MAX_UNSENT_BYTES)
        self._timer = self._loop.call_later(_KEEPALIVE_SECONDS, self._keep_alive)
        peer = self._tcp.get_extra_info("peername") or ("",)
        proxies = self._hub.settings.trusted_proxies
        address = counted_address(client_host(peer[0], self._forwarded_for, proxies))
        if refusal := self._hub.admission.make_room(address):
            self.close(Close.TRY_AGAIN, refusal)
        else:
            self._connection = Connection(self._hub, self, address)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._timer.cancel()
        self._let_go()

    def pause_writing(self) -> None:
        """The transport calls this once it holds more than `_MAX_UNSENT_BYTES`."""
        self._loop.call_soon(self.close, Close.TRY_AGAIN, "you read too slowly")

    def resume_writing(self) -> None:
        """Too late: the socket is closing."""

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._silences = 0
        kind = frame.msg_type
        if kind == _CLOSE:
            self.close(frame.get_close_code() or WSCloseCode.OK, "")
            transport.disconnect()
        elif transport.is_close_frame_sent or self._tcp.is_closing():
            self._count_idle_frame()
        elif frame.rsv1 or frame.rsv2 or frame.rsv3:
            self._fail(WSCloseCode.PROTOCOL_ERROR, "reserved bits must be 0")
        elif kind in (_PING, _PONG):
            if kind == _PING:
                transport.send_pong(frame.get_payload_as_bytes())
            self._count_idle_frame()
        else:
            self._add_to_message(kind, frame)

    def _add_to_message(self, kind: WSMsgType, frame: WSFrame) -> None:
        if self._message_type is None:
            self._message_type = kind
        elif kind != _CONTINUATION:
            self._fail(WSCloseCode.PROTOCOL_ERROR, "the last message is unfinished")
            return
        self._message += frame.get_payload_as_bytes()
        if self._message_type == _CONTINUATION:
            self._fail(WSCloseCode.PROTOCOL_ERROR, "there is no message to continue")
        elif len(self._message) > MAX_FRAME_BYTES:
            self._fail(WSCloseCode.MESSAGE_TOO_BIG, f"at most {MAX_FRAME_BYTES} bytes")
        elif frame.fin:
            self._pass_message_on()
        else:
            self._count_idle_frame()

    def _pass_message_on(self) -> None:
        kind, message = self._message_type, self._message
        self._message_type, self._message = None, b""
        try:
            text = message.decode() if kind == _TEXT else None
        except UnicodeDecodeError:
            self._fail(WSCloseCode.INVALID_TEXT, "text must be UTF-8")
            return
        if self._connection:
            self._connection.receive(text)

    def _count_idle_frame(self) -> None:
        self._idle_frames += 1
        if self._idle_frames > _MAX_IDLE_FRAMES:
            self._fail(Close.POLICY, "too many pings or fragments")

    def _fail(self, code: int | WSCloseCode, reason: str) -> None:
        """Close, and read nothing more: not even the client's answer to the close."""
        self.close(code, reason)
        if not self._tcp.is_closing():
            self._tcp.pause_reading()
            self._tcp.write_eof()

    def _let_go(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.closed()

    def _keep_alive(self) -> None:
        self._idle_frames = 0
        self._silences += 1
        if self._silences > 2 or self._tcp.is_closing():
            self._tcp.abort()
            return
        self._timer = self._loop.call_later(_KEEPALIVE_SECONDS, self._keep_alive)
        if self._silences == 2:
            self._socket.send_ping()
