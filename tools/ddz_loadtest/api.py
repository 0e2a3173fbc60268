"""The generator's HTTP calls, over a few connections that stay open."""

import json
from functools import cached_property
from typing import Any

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, TCPConnector

_CONNECTIONS = 32
# No total: in a steep ramp-up a call may wait long for its turn at a connection.
# The others are short, because a load balancer may send a connection to a dead machine.
_TIMEOUT = ClientTimeout(sock_connect=3, sock_read=15)


class ApiError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Api:
    def __init__(self, url: str, key: str | None) -> None:
        self._url = url.rstrip("/")
        # On every call, since it also lifts the limit on one address's requests.
        self._key_header = {"X-Loadtest-Key": key} if key else {}

    async def sign_up(self, name: str) -> Any:
        return await self._call("POST", "/api/players", {}, {"name": name})

    async def get(self, path: str, token: str = "") -> Any:
        return await self._call("GET", path, {"Authorization": f"Bearer {token}"} if token else {})

    async def post(self, path: str, token: str, body: object) -> Any:
        return await self._call("POST", path, {"Authorization": f"Bearer {token}"}, body)

    async def aclose(self) -> None:
        await self._session.close()

    @cached_property
    def _session(self) -> ClientSession:
        """Made at the first call, because it needs a running event loop."""
        # Without cookies, a balancer's sticky sessions cannot send all players to one gateway.
        connector = TCPConnector(limit=_CONNECTIONS)
        return ClientSession(connector=connector, timeout=_TIMEOUT, cookie_jar=DummyCookieJar())

    async def _call(
        self, method: str, path: str, headers: dict[str, str], body: object = None
    ) -> Any:
        try:
            status, reply = await self._exchange(method, path, headers, body)
        except ApiError:
            # The server may have closed an idle connection, and aiohttp never repeats a POST.
            status, reply = await self._exchange(method, path, headers, body)
        if status >= 400:
            raise ApiError(str(reply.get("code")), str(reply.get("message")))
        return reply

    async def _exchange(
        self, method: str, path: str, headers: dict[str, str], body: object
    ) -> tuple[int, Any]:
        url = self._url + path
        try:
            async with self._session.request(
                method, url, headers=headers | self._key_header, json=body, allow_redirects=False
            ) as response:
                return response.status, json.loads(await response.read())
        except (ClientError, OSError, ValueError) as error:
            raise ApiError("unreachable", str(error) or "timed out") from None
