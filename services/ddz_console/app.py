"""The console's HTTP application."""

import asyncio
from functools import lru_cache, partial
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ddz_admin import reports
from ddz_admin.looking import Found, Looking
from ddz_console.routes import (
    daily,
    judging,
    overview,
    own_account,
    players,
    server,
    tables,
    tournaments,
)
from ddz_console.sessions import Sessions
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.http.bodies import read_body, refusal_response
from ddz_runtime.http.dependencies import address_of
from ddz_runtime.http.failures import FAILURE_HANDLERS
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.shared_reading import SharedReading
from ddz_runtime.http.web_files import WebFiles
from ddz_runtime.process.service import Context
from ddz_store import ScriptError

PAGE = Path(__file__).resolve().parent / "page"
ROUTERS = tuple(
    one.router
    for one in (own_account, overview, players, tables, tournaments, daily, judging, server)
)

# Finding them reads a week's games.
_SUSPECTS_FRESH_SECONDS = 15
_SUSPECT_LISTS_KEPT = 8


def console_app(context: Context) -> ASGIApp:
    app = FastAPI(
        title="ddz console",
        version=version("ddz"),
        # These two pages would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=FAILURE_HANDLERS | {Unavailable: _redis_away, ScriptError: _damaged},
    )
    looking = Looking(context.store, context.history)

    @lru_cache(_SUSPECT_LISTS_KEPT)
    def suspects(days: int, least_games: int) -> SharedReading[list[Found]]:
        find = partial(reports.find_suspects, looking, days, least_games)
        return SharedReading(find, _SUSPECTS_FRESH_SECONDS)

    app.state.context = context
    app.state.sessions = Sessions(context)
    app.state.suspects = suspects
    app.state.dead_letters_turn = asyncio.Lock()
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/", WebFiles(PAGE, context.settings.site_name))

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        request.state.address = address_of(request, context.settings.trusted_proxies)
        try:
            _refuse_other_sites(request)
            request.state.body = await read_body(request)
        except Refused as refused:
            await refusal_response(refused)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return admit


def _refuse_other_sites(request: Request) -> None:
    """No cookie is used, so another site has no token to send. This keeps it from guessing too."""
    headers = request.headers
    # Any site can post a form. Only the console's own page can add this header.
    is_form = "origin" in headers and "x-ddz-token" not in headers
    is_foreign = headers.get("sec-fetch-site", "same-origin") != "same-origin"
    if request.method != "GET" and (is_form or is_foreign):
        raise Refused("forbidden", message="Another site sent this.", cause="other_site")


async def _redis_away(_request: Request, error: Unavailable) -> Response:
    message = f"Redis is away or full ({error}). A change may or may not have been made."
    return refusal_response(Refused("unavailable", 0, message, "redis_away"))


async def _damaged(_request: Request, error: ScriptError) -> Response:
    message = f"Some stored data is damaged; run `ddz check`. {error}"
    return refusal_response(Refused("cannot_do", 0, message, "damaged"))
