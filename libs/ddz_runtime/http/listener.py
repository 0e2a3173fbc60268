"""An HTTP listener that runs as one task among others."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import formatdate
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ddz_runtime.errors import StartupError
from ddz_runtime.http.bounded_http import IDLE_SECONDS, MAX_HEAD_BYTES, BoundedHttp
from ddz_runtime.http.parsing_turns import ParsingTurns

_BACKLOG = 4096
_DRAIN_SECONDS = 2


def bind(host: str, port: int, setting: str) -> socket.socket:
    """The host `::` is every address of both families, or of IPv4 where the machine has no IPv6."""
    both = host == "::" and socket.has_dualstack_ipv6()
    address = "0.0.0.0" if host == "::" and not both else host
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server(
            (address, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except OSError as error:
        raise StartupError(
            f"cannot listen on {host} port {port} ({error.strerror}); "
            f"stop what uses it, or change {setting}_HOST or {setting}_PORT"
        ) from None


def _lenient(app: ASGIApp) -> ASGIApp:
    """Answers HEAD as GET, and takes the `//api` that a proxy can make of `/prefix/api`."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        # A copy, so that uvicorn still knows to leave the body out.
        method = "GET" if scope["method"] == "HEAD" else scope["method"]
        path = "/" + scope["path"].lstrip("/")
        await app({**scope, "method": method, "path": path}, receive, send)

    return respond


def _dated(app: ASGIApp) -> ASGIApp:
    """uvicorn's own header `Date` needs a loop that wakes an idle process."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_dated(message: Message) -> None:
            if message["type"] == "http.response.start":
                date = (b"date", formatdate(usegmt=True).encode())
                message = {**message, "headers": [date, *message.get("headers", ())]}
            await send(message)

        await app(scope, receive, send_dated)

    return respond


class Listener(uvicorn.Server):
    def __init__(
        self,
        app: Any,
        bound: socket.socket,
        ws: Any = "none",
        admits_socket: Callable[[Any], bool] = lambda _: False,
    ) -> None:
        config = uvicorn.Config(
            _dated(_lenient(app)),
            http=cast(Any, partial(BoundedHttp, ParsingTurns(MAX_HEAD_BYTES), admits_socket)),
            ws=ws,
            proxy_headers=False,
            interface="asgi3",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
        super().__init__(config)
        self._bound = bound
        self._stopping = asyncio.Event()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the process's lifecycle, which cancels `listen`."""
        yield

    async def listen(self) -> None:
        """Serve until cancelled, then let the requests under way finish."""
        serving = asyncio.create_task(self.serve([self._bound]))
        try:
            await asyncio.shield(serving)
        finally:
            self._stopping.set()
            await serving

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # From Python 3.12, asyncio would wait even for the WebSockets that were handed over.
        while self.servers:
            self.servers.pop().close()
        await super().shutdown(sockets)

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second. `make bench ARGS=internals` has the cost."""
        await self._stopping.wait()
