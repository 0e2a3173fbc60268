"""What any service's route may ask for.

Each is a coroutine, because FastAPI would give a plain function a thread.
"""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from ddz_runtime.http.addresses import counted_address
from ddz_runtime.http.peers import client_host
from ddz_runtime.http.refusals import Refused
from ddz_runtime.process.service import Context

_BEARER = HTTPBearer(scheme_name="bearer", auto_error=False)
_TOKEN_HEADER = APIKeyHeader(
    name="X-DDZ-Token",
    scheme_name="header",
    description="For a client behind a proxy whose own password takes `Authorization`.",
    auto_error=False,
)


async def _context(request: Request) -> Any:
    return request.app.state.context


async def _address(request: Request) -> Any:
    return request.state.address


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    in_header: Annotated[str | None, Depends(_TOKEN_HEADER)],
) -> str:
    if token := in_header or (bearer and bearer.credentials):
        return token.strip()
    raise Refused("unauthorized")


def token_in(request: Request) -> str:
    """For code that only some requests reach. A route that asks for `Token` is described so."""
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials if scheme.lower() == "bearer" else ""
    return (request.headers.get("x-ddz-token") or bearer).strip()


def address_of(request: HTTPConnection, trusted_proxies: str) -> str:
    peer = request.client.host if request.client else ""
    forwarded_for = ",".join(request.headers.getlist("x-forwarded-for"))
    return counted_address(client_host(peer, forwarded_for, trusted_proxies))


TheContext = Annotated[Context, Depends(_context)]
Address = Annotated[str, Depends(_address)]
Token = Annotated[str, Depends(_token)]
