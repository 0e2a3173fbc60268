"""Hands a connection that asks for a WebSocket from uvicorn to picows.

picows has no public way to adopt a connection, and a port of its own would need a proxy in front.
So this module alone uses its internals, and pyproject.toml caps its version. The public way, an
ASGI WebSocket, costs three times the CPU and twice the memory: see `make bench ARGS=internals`.
"""

import logging
from collections.abc import Callable

from picows import WSAutoPingStrategy, WSListener, WSUpgradeRequest
from picows.picows import WSProtocol  # type: ignore[attr-defined]

_READ_BUFFER_BYTES = 2048
_HANDSHAKE_HEADERS = (b"host:", b"upgrade:", b"connection:", b"sec-websocket-", b"x-forwarded-for:")

# picows logs each broken frame as an error, so any client could fill the log. Only tracebacks,
# which are our own faults, get through. Given an adapter, it makes no logger for each socket.
_picows_log = logging.LoggerAdapter(logging.getLogger("picows.server"))
_picows_log.logger.addFilter(lambda record: record.exc_info is not None)


class Handover(WSProtocol):  # type: ignore[misc]
    """picows' protocol, in the shape that uvicorn's `ws` option wants."""

    def __init__(
        self,
        route: Callable[[WSUpgradeRequest], WSListener | None],
        max_frame_bytes: int,
        **_from_uvicorn: object,
    ) -> None:
        super().__init__(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=route,
            logger=_picows_log,
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,  # uvicorn has the whole request already.
            # Its pings would take a task for each socket, and its pongs would go uncounted.
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=max_frame_bytes,
            extra_headers=None,
            read_buffer_init_size=_READ_BUFFER_BYTES,
        )

    def data_received(self, request: bytes) -> None:
        """Takes the upgrade request from uvicorn. Later bytes go straight into picows' buffer."""
        transport = self.transport.underlying_transport
        # uvloop notices that the protocol now has its own buffer only when reading starts again.
        transport.pause_reading()
        transport.resume_reading()
        # picows keeps the headers for the socket's life, and refuses cookies that HTTP allows.
        request_line, *headers = request.splitlines()
        needed = [header for header in headers if header.startswith(_HANDSHAKE_HEADERS)]
        request = b"\r\n".join([request_line, *needed, b"\r\n"])
        while request and not transport.is_closing():
            buffer = self.get_buffer(-1)
            piece, request = request[: len(buffer)], request[len(buffer) :]
            buffer[: len(piece)] = piece
            self.buffer_updated(len(piece))
