"""The HTTP application: its routers, and the page."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse

from ddz_gateway.accounts.accounts import Accounts
from ddz_gateway.http import (
    account_routes,
    daily_routes,
    game_routes,
    lobby_routes,
    rating_routes,
    report_routes,
    review_routes,
    session_routes,
    tournament_routes,
)
from ddz_gateway.http.request_limits import RequestLimits
from ddz_gateway.reviews import Reviews
from ddz_protocol.public.frames import PROTOCOL
from ddz_runtime.http.failures import FAILURE_HANDLERS
from ddz_runtime.http.web_files import WebFiles
from ddz_runtime.process.service import Context
from ddz_tournament_state.reading import Reader

PAGE = Path(__file__).resolve().parents[1] / "page"
ROUTERS = (
    account_routes.router,
    session_routes.router,
    lobby_routes.router,
    game_routes.router,
    review_routes.router,
    report_routes.router,
    rating_routes.router,
    tournament_routes.router,
    daily_routes.router,
)


def http_app(context: Context, reviews: Reviews) -> RequestLimits:
    app = FastAPI(
        title="ddz",
        summary="Accounts, rooms and finished games. Games are played over the WebSocket at /ws.",
        version=str(PROTOCOL),
        # These two pages would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=FAILURE_HANDLERS,
    )
    app.state.context = context
    app.state.accounts = Accounts(context)
    app.state.room_counts = lobby_routes.shared_room_counts(context)
    app.state.live_tables = lobby_routes.shared_live_tables(context)
    app.state.leaderboards = rating_routes.shared_leaderboards(context)
    app.state.tournaments = Reader(context.store, context.history)
    app.state.reviews = reviews
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/healthz", response_class=PlainTextResponse)
    async def healthz() -> str:
        return "ok"

    app.mount("/", WebFiles(PAGE, context.settings.site_name))
    return RequestLimits(app, context)
