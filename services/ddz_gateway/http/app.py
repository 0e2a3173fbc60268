"""The HTTP application: its routers, and the one shape that every failure has."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException

from ddz_gateway.accounts.accounts import Accounts
from ddz_gateway.accounts.refusals import Refused
from ddz_gateway.http import (
    account_routes,
    game_routes,
    lobby_routes,
    rating_routes,
    review_routes,
    session_routes,
)
from ddz_gateway.http.bodies import Failure, UncachedJson, refusal_response
from ddz_gateway.http.request_limits import RequestLimits
from ddz_gateway.http.web_files import WebFiles
from ddz_gateway.reviews import Reviews
from ddz_protocol.internal.errors import Busy, Unavailable
from ddz_protocol.public.frames import PROTOCOL
from ddz_runtime.process.service import Context

ROUTERS = (
    account_routes.router,
    session_routes.router,
    lobby_routes.router,
    game_routes.router,
    review_routes.router,
    rating_routes.router,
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
        exception_handlers={
            Refused: _refuse,
            HTTPException: _no_such_route,
            RequestValidationError: _bad_parameter,
            Unavailable: _unavailable,
        },
    )
    app.state.context = context
    app.state.accounts = Accounts(context)
    app.state.room_counts = lobby_routes.shared_room_counts(context)
    app.state.live_tables = lobby_routes.shared_live_tables(context)
    app.state.leaderboards = rating_routes.shared_leaderboards(context)
    app.state.reviews = reviews
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/healthz", response_class=PlainTextResponse)
    async def healthz() -> str:
        return "ok"

    app.mount("/", WebFiles())
    return RequestLimits(app, context)


async def _refuse(_request: Request, error: Refused) -> Response:
    return refusal_response(error)


async def _no_such_route(_request: Request, error: HTTPException) -> Response:
    failure = Failure(code=HTTPStatus(error.status_code).name.lower(), message=error.detail)
    response = UncachedJson(failure.model_dump(exclude_none=True), error.status_code, error.headers)
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        # What no route takes falls through to the page's files, which can only be read.
        response.headers.setdefault("Allow", "GET, HEAD")
    return response


async def _bad_parameter(_request: Request, error: RequestValidationError) -> Response:
    problem = error.errors()[0]
    message = f"{problem['loc'][-1]}: {problem['msg']}"
    return refusal_response(Refused("malformed", message=message))


async def _unavailable(_request: Request, error: Unavailable) -> Response:
    if isinstance(error, Busy):
        return refusal_response(Refused("rate_limited", 1, cause="busy"))
    return refusal_response(Refused("unavailable"))
