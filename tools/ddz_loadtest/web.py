"""The generator's HTTP calls, over a few connections that stay open.

Not httpx, which costs several times the server's CPU for each of a ramp-up's many sign-ups. Not
threads, which a busy event loop lets run only some 200 times a second.
"""

import asyncio
import json
from typing import Any
from urllib.parse import urlsplit

from httptools import HttpParserError, HttpResponseParser

_CONNECTIONS = 32
_TIMEOUT_SECONDS = 30
_LONGEST_REPLY = 1 << 20

_Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class WebError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class _Reply:
    def __init__(self) -> None:
        self._body = b""
        self._is_whole = False

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        self._is_whole = True

    async def read(self, reader: asyncio.StreamReader) -> tuple[int, Any]:
        parser = HttpResponseParser(self)
        while not self._is_whole:
            data = await reader.read(_LONGEST_REPLY)
            if not data or len(self._body) > _LONGEST_REPLY:
                raise ConnectionError("the reply is cut short or too long")
            parser.feed_data(data)
        return parser.get_status_code(), json.loads(self._body)


class Web:
    def __init__(self, url: str, key: str | None) -> None:
        self._url = urlsplit(url)
        self._key_header = {"X-Loadtest-Key": key} if key else {}
        self._turns = asyncio.Semaphore(_CONNECTIONS)
        self._idle: list[_Stream] = []

    async def sign_up(self, name: str) -> Any:
        body = json.dumps({"name": name})
        return await self._call("POST", "/api/players", self._key_header, body)

    async def get(self, path: str, token: str = "") -> Any:
        return await self._call("GET", path, {"Authorization": f"Bearer {token}"}, "")

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _call(self, method: str, path: str, headers: dict[str, str], body: str) -> Any:
        headers = {"Host": self._url.netloc, "Content-Length": str(len(body)), **headers}
        lines = [f"{method} {self._url.path.rstrip('/')}{path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        request = "\r\n".join([*lines, "", body]).encode()
        async with self._turns:
            kept = self._idle.pop() if self._idle else None
            try:
                status, reply = await self._exchange(request, kept)
            except WebError:
                # The server closes a connection that has been idle.
                status, reply = await self._exchange(request, None)
        if status >= 400:
            raise WebError(str(reply.get("code")), str(reply.get("message")))
        return reply

    async def _exchange(self, request: bytes, stream: _Stream | None) -> tuple[int, Any]:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                stream = reader, writer = stream or await self._connect()
                if writer.is_closing():  # uvloop would raise a RuntimeError.
                    raise ConnectionError("the connection was reset")
                writer.write(request)
                answer = await _Reply().read(reader)
        except (OSError, HttpParserError, ValueError) as error:
            if stream:
                stream[1].close()
            raise WebError("unreachable", str(error) or "timed out") from None
        self._idle.append(stream)
        return answer

    async def _connect(self) -> _Stream:
        is_secure = self._url.scheme == "https"
        port = self._url.port or (443 if is_secure else 80)
        return await asyncio.open_connection(self._url.hostname, port, ssl=is_secure or None)
