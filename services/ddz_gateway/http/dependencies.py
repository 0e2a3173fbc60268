"""What a route may ask for: the gateway's parts, who is calling, and a limit on their calls.

Each is a coroutine, because FastAPI would give a plain function a thread.
"""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer

from ddz_accounts.rate_limits import RateLimits
from ddz_gateway.accounts.accounts import Accounts
from ddz_protocol.public.frames import Profile
from ddz_runtime.http.refusals import Refused
from ddz_runtime.process.service import Context
from ddz_store.home.tries import Limit

# An address may make as many calls as this many accounts.
_ACCOUNTS_OF_AN_ADDRESS = 10

_BEARER = HTTPBearer(scheme_name="bearer", auto_error=False)
_TOKEN_HEADER = APIKeyHeader(
    name="X-DDZ-Token",
    scheme_name="header",
    description="For a client behind a proxy whose own password takes `Authorization`.",
    auto_error=False,
)


async def _context(request: Request) -> Any:
    return request.app.state.context


async def _accounts(request: Request) -> Any:
    return request.app.state.accounts


TheContext = Annotated[Context, Depends(_context)]
TheAccounts = Annotated[Accounts, Depends(_accounts)]


async def _rate_limits(accounts: TheAccounts) -> RateLimits:
    return accounts.rate_limits


async def _address(request: Request) -> Any:
    return request.state.address


TheRateLimits = Annotated[RateLimits, Depends(_rate_limits)]
Address = Annotated[str, Depends(_address)]


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    in_header: Annotated[str | None, Depends(_TOKEN_HEADER)],
) -> str:
    if token := in_header or (bearer and bearer.credentials):
        return token.strip()
    raise Refused("unauthorized")


Token = Annotated[str, Depends(_token)]


async def _caller(token: Token, accounts: TheAccounts) -> Profile:
    return await accounts.profile(token)


Caller = Annotated[Profile, Depends(_caller)]


def per_minute(what: str, most: int) -> Any:
    """A dependency that lets one caller make this many calls a minute, across all gateways."""

    async def spend(request: Request, rate_limits: TheRateLimits) -> None:
        await rate_limits.spend(
            Limit(f"{what}:{request.state.caller}", most, 60),
            Limit(f"{what}-from:{request.state.address}", most * _ACCOUNTS_OF_AN_ADDRESS, 60),
        )

    return Depends(spend)
