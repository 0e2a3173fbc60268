"""Signing a device in and out."""

from typing import Annotated

from fastapi import Header
from msgspec.structs import asdict
from pydantic import BaseModel

from ddz_gateway.http.account_routes import Credentials, Me
from ddz_gateway.http.dependencies import Caller, TheAccounts
from ddz_gateway.http.token_cookie import Cookie
from ddz_runtime.http.bodies import Nothing, api_router
from ddz_runtime.http.dependencies import Address, TheContext, Token
from ddz_store.home.accounts import is_engaged

router = api_router("sessions")


class SignedIn(Me):
    """After an operator's reset code, the player should choose a password at once."""

    token: str
    with_reset_code: bool


class CurrentSession(BaseModel):
    """Both are null where nobody is signed in."""

    player: Me | None
    token: str | None


class Presence(BaseModel):
    """`engaged` while a socket of this account is at a table or in a queue."""

    engaged: bool


@router.post("/sessions", status_code=201)
async def sign_in(
    given: Credentials, address: Address, cookie: Cookie, accounts: TheAccounts
) -> SignedIn:
    token, with_reset_code = await accounts.sign_in(
        given.username, given.password, address, cookie.device()
    )
    cookie.keep(token)
    profile = await accounts.profile(token)
    return SignedIn(**asdict(profile), token=token, with_reset_code=with_reset_code)


@router.get("/sessions/current")
async def resume(
    cookie: Cookie, accounts: TheAccounts, x_ddz_token: Annotated[str, Header()] = ""
) -> CurrentSession:
    """Tries the header's token and then the cookie's, and renews both cookies.

    It is never a 401, which would make a browser forget the password of a proxy in front.
    """
    cookie.device()  # Now, since the reply to a sign-in may be lost.
    for token in (x_ddz_token, cookie.read()):
        if token and (profile := await accounts.find(token)):
            cookie.keep(token)
            return CurrentSession(player=Me(**asdict(profile)), token=token)
    return CurrentSession(player=None, token=None)


@router.get("/me/presence")
async def read_presence(caller: Caller, context: TheContext) -> Presence:
    """A `hello` takes the account from its present socket, so a client may look first."""
    return Presence(engaged=await is_engaged(context.store, caller.id))


@router.delete("/sessions/current")
async def sign_out(caller: Caller, token: Token, cookie: Cookie, accounts: TheAccounts) -> Nothing:
    """The token stops working, and its socket is closed. Not for a guest."""
    await accounts.sign_out(caller, token, cookie.device())
    cookie.clear()
    return Nothing()
