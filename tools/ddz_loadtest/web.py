"""The generator's HTTP calls, on a few threads that each keep a connection open.

Not httpx, which costs several times the server's CPU for each of a ramp-up's many sign-ups.
"""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

_THREADS = 8
_TIMEOUT_SECONDS = 30


class WebError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Web:
    def __init__(self, url: str, key: str | None) -> None:
        self._url = urlsplit(url)
        self._key_header = {"X-Loadtest-Key": key} if key else {}
        self._pool = ThreadPoolExecutor(_THREADS)
        self._own = threading.local()

    async def sign_up(self, name: str) -> Any:
        body = json.dumps({"name": name}).encode()
        return await self._call("POST", "/api/players", body, self._key_header)

    async def get(self, path: str, token: str = "") -> Any:
        return await self._call("GET", path, None, {"Authorization": f"Bearer {token}"})

    async def _call(self, *request: Any) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self._pool, self._send, *request)

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Any:
        if not hasattr(self._own, "connection"):
            kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
            self._own.connection = kind(self._url.netloc, timeout=_TIMEOUT_SECONDS)
        connection: HTTPConnection = self._own.connection
        problem: Exception | None = None
        # Twice, because the server closes a connection that has been idle.
        for _ in range(2):
            try:
                connection.request(method, self._url.path.rstrip("/") + path, body, headers)
                response = connection.getresponse()
                reply = json.loads(response.read())
            except (OSError, HTTPException, ValueError) as error:
                connection.close()
                problem = error
                continue
            if response.status >= 400:
                raise WebError(str(reply.get("code")), str(reply.get("message")))
            return reply
        raise WebError("unreachable", str(problem))
