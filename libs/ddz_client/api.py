"""The HTTP routes that only read: the lobby, finished games and ratings."""

import functools
import ssl
from typing import Any, Literal
from urllib.parse import quote

import httpx

from ddz_client.errors import DdzError, refusal_of
from ddz_client.frames import Frame
from ddz_client.proxies import is_on_this_machine

_TIMEOUT_S = 15


async def fetch_rooms(url: str) -> list[Frame]:
    """Each room's `id`, `bids`, `mode`, `min_balance`, `waiting` and `playing`."""
    rooms: list[Frame] = await _request("GET", url, "/api/rooms")
    return rooms


async def fetch_tables(url: str) -> list[Frame]:
    """Games that anybody may watch: each one's `table`, `room`, `mode`, `watchers` and `seats`."""
    return list((await call("GET", url, "/api/tables"))["tables"])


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


async def fetch_game(url: str, table: str) -> Frame:
    """A finished game's whole record."""
    return await call("GET", url, f"/api/games/{_segment(table)}")


async def fetch_review(url: str, table: str) -> Frame:
    """What the bot makes of each of a finished game's `moves`, and each seat's `accuracy`."""
    return await call("GET", url, f"/api/games/{_segment(table)}/review")


async def fetch_leaderboard(url: str, period: Literal["all", "week"] = "all") -> list[Frame]:
    """The best players first: each one's `id`, `name`, `rating`, `games` and `wins`."""
    return list((await call("GET", url, "/api/leaderboard", params={"period": period}))["players"])


async def fetch_profile(url: str, player: str) -> Frame:
    """Any player's rating, rank and statistics, by their id."""
    return await call("GET", url, f"/api/players/{_segment(player)}")


async def call(method: str, url: str, path: str, token: str | None = None, **options: Any) -> Frame:
    headers = {} if token is None else {"Authorization": f"Bearer {token}"}
    reply: Frame = await _request(method, url, path, headers=headers, **options)
    return reply


def _segment(name: str) -> str:
    return quote(name, safe="")


@functools.cache
def _tls_context() -> ssl.SSLContext:
    # Loading the certificates blocks the event loop, and httpx would do it on every call.
    return httpx.create_ssl_context()


async def _request(method: str, url: str, path: str, **options: Any) -> Any:
    try:
        async with httpx.AsyncClient(
            verify=_tls_context(), timeout=_TIMEOUT_S, trust_env=not is_on_this_machine(url)
        ) as http:
            response = await http.request(method, url.rstrip("/") + path, **options)
        body = response.json()
    except (httpx.HTTPError, ValueError) as failure:
        # A body that is not JSON is most likely a proxy's page about a gateway that is down.
        raise DdzError("unavailable", f"no answer to {method} {path}: {failure}") from failure
    if response.is_success:
        return body
    if isinstance(body, dict) and "code" in body:
        raise refusal_of(body)
    raise DdzError("unavailable", f"{method} {path} gave HTTP {response.status_code}")
