"""How every JSON route reads its body and writes its reply."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from ddz_runtime.http.refusals import Refused

MAX_BODY_BYTES = 4096
_BODY_SECONDS = 10


class Failure(BaseModel):
    """Branch on `cause` if there is one, or else on `code`. The message is for people."""

    code: str
    message: str
    cause: str | None = None


class Nothing(BaseModel):
    pass


class UncachedJson(JSONResponse):
    def init_headers(self, headers: Any = None) -> None:
        super().init_headers({"Cache-Control": "no-store", **(headers or {})})


def refusal_response(error: Refused) -> Response:
    failure = Failure(code=error.code, message=str(error), cause=error.cause)
    response = UncachedJson(failure.model_dump(exclude_none=True), error.status)
    if error.wait_seconds:
        response.headers["Retry-After"] = str(error.wait_seconds)
    if error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.code in ("request_timeout", "too_large"):
        response.headers["Connection"] = "close"  # The rest of the body is not worth reading.
    return response


def api_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/api",
        tags=[tag],
        route_class=_JsonRoute,
        default_response_class=UncachedJson,
        responses={
            "4XX": {"model": Failure, "description": "Refused"},
            503: {"model": Failure, "description": "The store cannot be reached"},
        },
    )


class _JsonRoute(APIRoute):
    """Takes the body that middleware has left in the state, and as JSON whatever it is labelled."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        if self.body_field is None:
            return handle
        model: Any = self.body_field.field_info.annotation
        example = ", ".join(f'"{field}": "…"' for field in model.model_fields)
        message = f"The body must be JSON such as {{{example}}}."

        async def handle_json(request: Request) -> Response:
            # A body that is not JSON goes on as null, so that a bad token is reported first.
            content = None
            with suppress(ValueError):
                content = from_json(request.state.body or b"{}")
            try:
                return await handle(_ParsedRequest(request, content))
            except RequestValidationError:
                raise Refused("malformed", message=message) from None

        return handle_json


class _ParsedRequest(Request):
    def __init__(self, request: Request, content: object) -> None:
        headers = [(b"content-type", b"application/json"), *request.scope["headers"]]
        super().__init__({**request.scope, "headers": headers})
        self._content = content

    async def body(self) -> bytes:
        return b"{}"  # FastAPI asks only whether there is one.

    async def json(self) -> object:
        return self._content


async def read_body(request: Request) -> bytes:
    """FastAPI alone would read a body of any size, for any time."""
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    message = f"A body may have {MAX_BODY_BYTES} bytes at most."
                    raise Refused("too_large", message=message)
    except (TimeoutError, ClientDisconnect):
        raise Refused("request_timeout") from None
    return body
