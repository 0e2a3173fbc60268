"""The HTTP routes that only read: the lobby, finished games and ratings.

A members' server shows tables, games and ratings only to those who give a `token`.
"""

import json
from typing import Any, Literal, cast
from urllib.parse import quote

from aiohttp import (
    ClientError,
    ClientHandlerType,
    ClientRequest,
    ClientResponse,
    ClientSession,
    ClientTimeout,
)

from ddz_client.errors import DdzError, refusal_of
from ddz_client.frames import Frame
from ddz_client.proxies import proxy_for

_TIMEOUT = ClientTimeout(total=15)


async def fetch_rooms(url: str) -> list[Frame]:
    """Each room's `id`, `bids`, `mode`, `min_balance`, `waiting` and `playing`."""
    return cast("list[Frame]", await call("GET", url, "/api/rooms"))


async def fetch_tables(url: str, *, token: str | None = None) -> list[Frame]:
    """Games that anybody may watch: each one's `table`, `room`, `mode`, `watchers` and `seats`."""
    return list((await call("GET", url, "/api/tables", token))["tables"])


async def fetch_notice(url: str) -> Frame:
    """The operator's `announcement`, and whether the server is `draining`."""
    return await call("GET", url, "/api/notice")


async def fetch_history(url: str, token: str, most: int = 20) -> list[Frame]:
    """The player's latest games, newest first, from as many pages as that takes."""
    games: list[Frame] = []
    query: Frame = {}
    while len(games) < most:
        page = await call("GET", url, "/api/me/games", token, params=query)
        games += page["games"]
        if page["next"] is None:
            break
        query = {"before": page["next"]}
    return games[:most]


async def fetch_game(url: str, table: str, *, token: str | None = None) -> Frame:
    """A finished game's whole record."""
    return await call("GET", url, f"/api/games/{_segment(table)}", token)


async def fetch_review(url: str, table: str, *, token: str | None = None) -> Frame:
    """What the bot makes of each of a finished game's `moves`, and each seat's `accuracy`."""
    return await call("GET", url, f"/api/games/{_segment(table)}/review", token)


async def fetch_leaderboard(
    url: str, period: Literal["all", "week"] = "all", *, token: str | None = None
) -> list[Frame]:
    """The best players first: each one's `id`, `name`, `rating`, `games` and `wins`."""
    board = await call("GET", url, "/api/leaderboard", token, params={"period": period})
    return list(board["players"])


async def fetch_profile(url: str, player: str, *, token: str | None = None) -> Frame:
    """Any player's rating, rank and statistics, by their id."""
    return await call("GET", url, f"/api/players/{_segment(player)}", token)


def _segment(name: str) -> str:
    return quote(name, safe="")


async def _send_once(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
    """After its own errors for a lost connection, aiohttp would repeat even a PUT or a DELETE."""
    try:
        return await send(request)
    except ClientError as failure:
        raise ClientError(failure) from failure


async def call(method: str, url: str, path: str, token: str | None = None, **options: Any) -> Frame:
    # Not `Authorization`, which a password in the URL takes.
    options["headers"] = {} if token is None else {"X-DDZ-Token": token}
    try:
        async with (
            ClientSession(timeout=_TIMEOUT, proxy=proxy_for(url), middlewares=[_send_once]) as http,
            http.request(
                method, url.rstrip("/") + path, allow_redirects=False, **options
            ) as response,
        ):
            body: Frame = json.loads(await response.read())
    except (ClientError, OSError, ValueError) as failure:
        # A body that is not JSON is most likely a proxy's page about a gateway that is down.
        raise DdzError("unavailable", f"no answer to {method} {path}: {failure}") from failure
    if response.status < 300:
        return body
    if isinstance(body, dict) and "code" in body:
        raise refusal_of(body)
    raise DdzError("unavailable", f"{method} {path} gave HTTP {response.status}")
