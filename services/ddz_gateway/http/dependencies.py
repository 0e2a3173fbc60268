"""What a route may ask for: the gateway's parts, who is calling, and a limit on their calls.

Each is a coroutine, because FastAPI would give a plain function a thread.
"""

from typing import Annotated, Any

from fastapi import Depends, Request

from ddz_accounts.rate_limits import RateLimits
from ddz_accounts.tokens import token_digest
from ddz_gateway.accounts.accounts import Accounts
from ddz_protocol.public.frames import Profile
from ddz_runtime.http.dependencies import TheContext, Token, token_in
from ddz_runtime.http.refusals import Refused
from ddz_store.home.accounts import refuse_stranger
from ddz_store.home.tries import Limit

# An address may make as many calls as this many accounts.
_ACCOUNTS_OF_AN_ADDRESS = 10


async def _accounts(request: Request) -> Any:
    return request.app.state.accounts


TheAccounts = Annotated[Accounts, Depends(_accounts)]


async def _rate_limits(accounts: TheAccounts) -> RateLimits:
    return accounts.rate_limits


TheRateLimits = Annotated[RateLimits, Depends(_rate_limits)]


async def _caller(token: Token, accounts: TheAccounts) -> Profile:
    return await accounts.profile(token)


Caller = Annotated[Profile, Depends(_caller)]


async def _refuse_strangers(request: Request, context: TheContext) -> None:
    if context.settings.signup == "invite":
        digest = token_digest(token_in(request))
        if refusal := await refuse_stranger(context.store, digest):
            raise Refused(refusal)


# For each route that shows tables, players or games to anybody, unless the server is for members.
FOR_MEMBERS = Depends(_refuse_strangers)


def per_minute(what: str, most: int, *, always: bool = False) -> Any:
    """A dependency that lets one caller make this many calls a minute, across all gateways.

    `DDZ_REQUESTS_PER_SECOND=0` lifts the limit, unless it holds `always`.
    """

    async def spend(request: Request, context: TheContext, rate_limits: TheRateLimits) -> None:
        if not (always or context.settings.requests_per_second):
            return
        await rate_limits.spend(
            Limit(f"{what}:{request.state.caller}", most, 60),
            Limit(f"{what}-from:{request.state.address}", most * _ACCOUNTS_OF_AN_ADDRESS, 60),
        )

    return Depends(spend)
