"""The HTTP routes."""

import asyncio
import hmac
from http import HTTPStatus
from ipaddress import ip_address, ip_network

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from msgspec import to_builtins
from pydantic import BaseModel, SecretStr, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ddz_gateway.accounts import STARTING_BALANCE, Accounts, TooManySignUps
from ddz_gateway.names import clean_name
from ddz_gateway.web_files import WebFiles
from ddz_protocol.errors import EXPLANATIONS, Refusal
from ddz_runtime.errors import Unavailable
from ddz_runtime.service import Context

MAX_BODY_BYTES = 4096
_BODY_SECONDS = 10
_CODES = {
    401: Refusal.UNAUTHORIZED.value,
    413: "too_large",
    422: Refusal.MALFORMED.value,
    429: Refusal.RATE_LIMITED.value,
    503: Refusal.UNAVAILABLE.value,
}


class _SignUp(BaseModel):
    name: str


def http_app(context: Context) -> FastAPI:
    app = FastAPI(openapi_url=None)
    accounts = Accounts(context)
    room_counts = context.store.script("ddz_gateway", "room_counts")
    record = context.store.script("ddz_gateway", "record")

    @app.post("/api/players")
    async def sign_up(request: Request) -> Response:
        name = _name_in(await _bounded_body(request))
        simulated = _is_load_test(request, context.settings.loadtest_key)
        try:
            player, token = await accounts.sign_up(name, _address_of(request), simulated)
        except TooManySignUps as limit:
            raise HTTPException(429, str(limit), {"Retry-After": str(limit.wait_seconds)}) from None
        return _json({"id": player, "name": name, "balance": STARTING_BALANCE, "token": token}, 201)

    @app.get("/api/me")
    async def me(request: Request) -> Response:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        profile = await accounts.profile(token.strip()) if scheme.lower() == "bearer" else None
        if profile is None:
            message = EXPLANATIONS[Refusal.UNAUTHORIZED]
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        return _json(to_builtins(profile))

    @app.get("/api/rooms")
    async def rooms() -> Response:
        counts = await room_counts(rows=[(room,) for room in context.rooms])
        return _json(
            [
                {
                    "id": room.id,
                    "bids": room.bids,
                    "min_balance": room.min_balance,
                    "waiting": waiting,
                    "playing": playing,
                }
                for room, (waiting, playing) in zip(context.rooms.values(), counts, strict=True)
            ]
        )

    @app.get("/api/games/{table}")
    async def game(table: str) -> Response:
        if found := await record(table):
            return Response(found, media_type="application/json")
        raise HTTPException(404, "No finished game has that id.")

    @app.get("/healthz")
    async def healthz() -> Response:
        return Response("ok", media_type="text/plain")

    @app.exception_handler(HTTPException)
    async def refuse(_request: Request, error: HTTPException) -> Response:
        status = error.status_code
        code = _CODES.get(status, HTTPStatus(status).name.lower())
        response = _json({"code": code, "message": error.detail}, status)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, _error: Unavailable) -> Response:
        return await refuse(request, HTTPException(503, EXPLANATIONS[Refusal.UNAVAILABLE]))

    app.mount("/", WebFiles())
    return app


def _json(content: object, status: int = 200) -> Response:
    return JSONResponse(content, status, {"Cache-Control": "no-store"})


async def _bounded_body(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    message = f"A body may have {MAX_BODY_BYTES} bytes at most."
                    raise HTTPException(413, message, {"Connection": "close"})
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The body did not arrive.", {"Connection": "close"}) from None
    return body


def _name_in(body: bytes) -> str:
    try:
        return clean_name(_SignUp.model_validate_json(body).name)
    except ValidationError:
        raise HTTPException(422, 'The body must be JSON such as {"name": "Lin"}.') from None
    except ValueError as error:
        raise HTTPException(422, f"name: {error}") from None


def _is_load_test(request: Request, key: SecretStr | None) -> bool:
    offered = request.headers.get("x-loadtest-key")
    if offered is None:
        return False
    if key is None or not hmac.compare_digest(offered.encode(), key.get_secret_value().encode()):
        raise HTTPException(401, "That is not this server's DDZ_LOADTEST_KEY.")
    return True


def _address_of(request: Request) -> str:
    """Whom the sign-up limit counts. One IPv6 subscriber has a whole /64 to pick from."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
