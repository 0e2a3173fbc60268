"""The HTTP routes of tournaments. `Client.play_tournament` plays the games.

Whatever changes a tournament returns it, with its first hundred standings and games.
"""

import secrets
from datetime import datetime
from urllib.parse import quote

from ddz_client.api import call
from ddz_client.frames import Frame
from ddz_protocol.codes import read_code
from ddz_protocol.public.frames import Scoring


async def create_tournament(
    url: str,
    token: str,
    name: str,
    room: str,
    *,
    rounds: int | None = None,
    deals: int | None = None,
    scoring: Scoring | None = None,
    starts_at: datetime | None = None,
    size: int | None = None,
    break_seconds: float | None = None,
) -> Frame:
    """Its organiser plays only if they join it too."""
    terms: Frame = {
        "name": name,
        "room": room,
        "rounds": rounds,
        "deals": deals,
        "scoring": scoring,
    }
    terms |= {"size": size, "break_seconds": break_seconds}
    start = starts_at and round(starts_at.timestamp() * 1000)
    return await call("POST", url, "/api/tournaments", token, json=terms | {"starts_at": start})


async def join_tournament(url: str, token: str, id: str, entropy: str | None = None) -> Frame:
    """Also for coming back after leaving. Give your own `entropy` to find it in the proof."""
    body = {"entropy": entropy or secrets.token_hex(32)}
    return await call("POST", url, _path(id, "/join"), token, json=body)


async def leave_tournament(url: str, token: str, id: str) -> Frame:
    return await call("POST", url, _path(id, "/leave"), token)


async def start_tournament(url: str, token: str, id: str) -> Frame:
    """Only its organiser may start it, call it off or remove an entrant."""
    return await call("POST", url, _path(id, "/start"), token)


async def call_off_tournament(url: str, token: str, id: str) -> Frame:
    return await call("POST", url, _path(id, "/cancel"), token)


async def remove_entrant(url: str, token: str, id: str, player: str) -> Frame:
    return await call("POST", url, _path(id, "/remove"), token, json={"player": player})


async def fetch_tournaments(url: str, *, token: str | None = None) -> list[Frame]:
    """The unfinished ones that are listed, and with a token that player's own."""
    return list((await call("GET", url, "/api/tournaments", token))["tournaments"])


async def fetch_tournament(url: str, id: str, *, token: str | None = None, **page: int) -> Frame:
    """Its terms, `standings` and `games`. Page with `rows`, `skip`, `games`, `games_skip`."""
    return await call("GET", url, _path(id), token, params=page)


async def fetch_round(
    url: str, id: str, round: int, *, token: str | None = None, **page: int
) -> Frame:
    """Its `tables`, and the `comparisons` of its duplicate deals. Page with `rows` and `skip`."""
    return await call("GET", url, _path(id, f"/rounds/{round}"), token, params=page)


async def fetch_tournament_proof(url: str, id: str, *, token: str | None = None) -> Frame:
    """It has the `secret` once the last game has ended."""
    return await call("GET", url, _path(id, "/proof"), token)


async def fetch_places(url: str, player: str, *, token: str | None = None) -> list[Frame]:
    """The player's `rank` and `score` in their latest tournaments, newest first."""
    path = f"/api/players/{quote(player, safe='')}/places"
    return list((await call("GET", url, path, token))["places"])


def _path(id: str, part: str = "") -> str:
    """The id may be a whole link."""
    return f"/api/tournaments/{read_code(id) or '0'}{part}"
