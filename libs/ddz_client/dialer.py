"""Opens a socket to one gateway after another, and carries frames over it."""

import asyncio
import itertools
import json
import logging
from base64 import b64encode
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import unquote, urlsplit

from picows.websockets.asyncio.client import ClientConnection, connect
from picows.websockets.exceptions import ConnectionClosed, InvalidHandshake
from python_socks import ProxyError

from ddz_client.errors import DdzError
from ddz_client.frames import Frame, Observer
from ddz_client.patience import OpeningLimit, Patience
from ddz_client.proxies import proxy_for

log = logging.getLogger("ddz_client")

Greeting = Callable[[ClientConnection], Awaitable[None]]

_REFUSED = 1008
_TOO_LARGE = 1009
_PING_UNANSWERED = 1011
_REPLACED = 4001
_CLOSE_S = 0.5


def socket_url(url: str) -> str:
    """The WebSocket address of the server at an `http://` or `https://` address."""
    scheme, _, rest = url.partition("://")
    if scheme not in ("http", "https") or not rest:
        raise ValueError(f"{url!r} is not a server's address, such as http://127.0.0.1:8000")
    return f"{scheme.replace('http', 'ws')}://{rest.rstrip('/')}/ws"


class Dialer:
    def __init__(
        self, url: str | Sequence[str], patience: Patience, observer: Observer | None
    ) -> None:
        urls = [url] if isinstance(url, str) else url
        if not urls:
            raise ValueError("give at least one server address")
        # Of the gateway that was tried last.
        self.url = urls[0]
        self._gateways = itertools.cycle([(url, socket_url(url)) for url in urls])
        self._patience = patience
        self._opening = OpeningLimit()
        self._observer = observer

    async def dial(self, greet: Greeting) -> ClientConnection:
        """A socket on which `greet` has succeeded. If that raises an `OSError`, it tries again."""
        delays = self._patience.retry_delays()
        problem = "no answer"
        try:
            async with asyncio.timeout(self._patience.reconnect_s):
                while True:
                    self.url, address = next(self._gateways)
                    try:
                        async with asyncio.timeout(self._patience.answer_s):
                            return await self._open(address, greet)
                    except (OSError, ProxyError, InvalidHandshake, ConnectionClosed) as failure:
                        problem = str(failure) or "no answer"
                        log.info("cannot connect to %s: %s", self.url, problem)
                        if not isinstance(failure, TimeoutError):  # That was pause enough.
                            await asyncio.sleep(next(delays))
        except TimeoutError:
            raise DdzError("unavailable", f"cannot connect to {self.url}: {problem}") from None

    async def send(self, socket: ClientConnection, frame: Frame) -> None:
        if self._observer:
            self._observer.sent(frame)
        await socket.send(json.dumps(frame))

    async def receive(self, socket: ClientConnection) -> Frame:
        """Raises `ConnectionClosed` where a new socket may help, and `DdzError` where none will."""
        try:
            frame: Frame = json.loads(await socket.recv())
        except ConnectionClosed as closed:
            code = closed.rcvd.code if closed.rcvd else None
            was_silent = closed.sent is not None and closed.sent.code == _PING_UNANSWERED
            self._opening.note_end_of_socket(was_silent, code)
            if code == _REPLACED:
                raise DdzError("replaced", "this player has connected elsewhere") from None
            if code in (_REFUSED, _TOO_LARGE):
                # Coming back would only repeat the offence.
                raise DdzError("closed", f"the server closed the socket: {closed}") from None
            raise
        if self._observer:
            self._observer.received(frame)
        return frame

    async def _open(self, address: str, greet: Greeting) -> ClientConnection:
        parts = urlsplit(address)
        # A proxy in front may have a password, which picows does not take from the URL.
        login, _, host = parts.netloc.rpartition("@")
        basic = {"Authorization": f"Basic {b64encode(unquote(login).encode()).decode()}"}
        try:
            async with self._opening.attempt() as seconds:
                socket = await connect(
                    parts._replace(netloc=host).geturl(),
                    additional_headers=basic if login else None,
                    proxy=proxy_for(self.url),
                    compression=None,
                    open_timeout=seconds,  # Nothing else closes a handshake that is given up.
                    ping_interval=self._patience.ping_s,
                    ping_timeout=self._patience.pong_s,
                    close_timeout=_CLOSE_S,
                )
        except AssertionError:  # picows has no error of its own for this.
            raise ConnectionError("the server hung up during the handshake") from None
        try:
            if self._observer:
                self._observer.opened()
            await greet(socket)
        except BaseException:
            await socket.close()
            raise
        return socket
