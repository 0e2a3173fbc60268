"""The probes and `/metrics`, which every service offers on a port of its own."""

from collections.abc import Awaitable, Callable

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from ddz_runtime.process.metrics import READY


def ops_app(
    is_ready: Callable[[], Awaitable[bool]],
    wants_traffic: Callable[[], bool],
    why_not_ready: Callable[[], str],
) -> Starlette:
    async def healthz(_request: Request) -> Response:
        # Alive, whatever Redis and the broker are doing: a restart would not bring them back.
        return PlainTextResponse("ok")

    async def readyz(_request: Request) -> Response:
        if await is_ready():
            return PlainTextResponse("ok")
        return PlainTextResponse(why_not_ready() or "not ready", 503)

    async def startedz(_request: Request) -> Response:
        # For load balancers, which an outage of a server must not leave with no gateway at all.
        return (
            PlainTextResponse("ok")
            if wants_traffic()
            else PlainTextResponse("starting, or cut off", 503)
        )

    async def metrics(_request: Request) -> Response:
        READY.set(await is_ready())
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    answers = (healthz, readyz, startedz, metrics)
    return Starlette(routes=[Route(f"/{answer.__name__}", answer) for answer in answers])
