"""Gives every failure of a route one shape."""

from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ddz_protocol.internal.errors import Busy, Unavailable
from ddz_runtime.http.bodies import Failure, UncachedJson, refusal_response
from ddz_runtime.http.refusals import Refused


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


FAILURE_HANDLERS: dict[Any, Any] = {
    Refused: _refuse,
    HTTPException: _no_such_route,
    RequestValidationError: _bad_parameter,
    Unavailable: _unavailable,
}
