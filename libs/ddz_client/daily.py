"""The daily challenge's HTTP routes. `Client.daily` begins a deal."""

import asyncio
from datetime import date
from urllib.parse import quote

from ddz_client.api import call
from ddz_client.errors import DdzError
from ddz_client.frames import Frame

_ASK_AGAIN_SECONDS = 0.5
_TIMES_ASKED = 60


async def fetch_daily(url: str, token: str, day: date | None = None) -> Frame:
    """The player's `deals`, `points` and `margin`; their `deals_left` today, and `streak`."""
    return await call("GET", url, "/api/me/daily", token, params=_query(day))


async def fetch_daily_deal(url: str, token: str, table: str) -> Frame | None:
    """Waits up to 30 s for a finished deal's `score`, `par`, `margin` and `points`.

    None if it does not count, because the server spoilt it; the player then has another.
    """
    for _ in range(_TIMES_ASKED):
        day = await call("GET", url, "/api/me/daily", token, params={"table": table})
        deal: Frame | None = next((one for one in day["deals"] if one["table"] == table), None)
        if deal is None or deal["points"] is not None:
            return deal
        await asyncio.sleep(_ASK_AGAIN_SECONDS)
    raise DdzError("timeout", f"the daily deal at {table} has not been scored")


async def fetch_daily_list(
    url: str, day: date | None = None, *, token: str | None = None
) -> list[Frame]:
    """The day's best first: each one's `rank`, `id`, `name`, `points`, `margin` and `deals`."""
    return list((await call("GET", url, "/api/daily", token, params=_query(day)))["players"])


async def fetch_par_game(url: str, table: str, *, token: str | None = None) -> Frame:
    """The record of the bot's own play of a daily deal that has been scored."""
    return await call("GET", url, f"/api/games/{quote(table, safe='')}/par", token)


def _query(day: date | None) -> Frame:
    return {"day": day.isoformat()} if day else {}
