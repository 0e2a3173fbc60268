"""Signing up, and the caller's own account."""

from typing import Annotated

from fastapi import Header
from msgspec.structs import asdict
from pydantic import BaseModel, Field

from ddz_accounts.tokens import is_load_test_key
from ddz_gateway.accounts.accounts import AVATARS
from ddz_gateway.http.dependencies import Caller, TheAccounts
from ddz_gateway.http.token_cookie import Cookie
from ddz_runtime.http.bodies import Nothing, api_router
from ddz_runtime.http.dependencies import Address, TheContext, Token
from ddz_runtime.http.refusals import Refused

router = api_router("accounts")

# No body at all is read as `{}`.
_OPTIONAL_BODY = {"requestBody": {"required": False}}


class SignUp(BaseModel):
    """An `invitation` is a code or its link. Only a members' server needs one."""

    name: str
    invitation: str | None = None


class NewPlayer(BaseModel):
    id: str
    name: str
    balance: int
    token: str


class Me(BaseModel):
    """Only games for chips are counted. A guest has no user name."""

    id: str
    name: str
    balance: int
    games: int
    wins: int
    username: str | None
    avatar: int
    next_top_up_at: int | None


class ToppedUp(Me):
    amount: int


class ProfileChange(BaseModel):
    """What is left out stays as it is."""

    name: str | None = None
    avatar: Annotated[int, Field(strict=True, ge=0, lt=AVATARS)] | None = None


class Credentials(BaseModel):
    username: str
    password: str


class PasswordChange(BaseModel):
    password: str
    new_password: str


class Confirmation(BaseModel):
    password: str = ""


@router.post("/players", status_code=201)
async def sign_up(
    given: SignUp,
    address: Address,
    cookie: Cookie,
    accounts: TheAccounts,
    context: TheContext,
    x_loadtest_key: Annotated[str | None, Header()] = None,
) -> NewPlayer:
    name = accounts.accept_name(given.name)
    simulated = is_load_test_key(x_loadtest_key, context.settings)
    if x_loadtest_key is not None and not simulated:
        raise Refused("unauthorized", message="That is not this server's DDZ_LOADTEST_KEY.")
    player, token = await accounts.sign_up(name, address, simulated, given.invitation)
    cookie.keep(token)
    return NewPlayer(id=player, name=name, balance=context.settings.starting_chips, token=token)


@router.get("/me")
async def read_account(caller: Caller) -> Me:
    return Me(**asdict(caller))


@router.patch("/me", openapi_extra=_OPTIONAL_BODY)
async def change_profile(
    given: ProfileChange, caller: Caller, token: Token, accounts: TheAccounts
) -> Me:
    """A game under way keeps the name and the avatar that it was dealt with."""
    name = None if given.name is None else accounts.accept_name(given.name)
    await accounts.change_profile(caller.id, name, given.avatar)
    return Me(**asdict(await accounts.profile(token)))


@router.delete("/me", openapi_extra=_OPTIONAL_BODY)
async def delete_account(
    given: Confirmation, caller: Caller, token: Token, cookie: Cookie, accounts: TheAccounts
) -> Nothing:
    """For good. A guest needs no password."""
    await accounts.delete(caller, token, given.password)
    cookie.clear()
    return Nothing()


@router.post("/me/password")
async def add_password(
    given: Credentials,
    caller: Caller,
    token: Token,
    address: Address,
    cookie: Cookie,
    accounts: TheAccounts,
) -> Me:
    await accounts.add_password(caller.id, given.username, given.password, address, cookie.device())
    return Me(**asdict(await accounts.profile(token)))


@router.put("/me/password")
async def change_password(
    given: PasswordChange, caller: Caller, token: Token, accounts: TheAccounts
) -> Me:
    """Signs every other device out."""
    await accounts.change_password(caller, token, given.password, given.new_password)
    return Me(**asdict(await accounts.profile(token)))


@router.post("/me/top-up")
async def top_up(caller: Caller, token: Token, accounts: TheAccounts) -> ToppedUp:
    """Once a day, for a player with too few chips for every room."""
    amount = await accounts.top_up(caller.id)
    return ToppedUp(**asdict(await accounts.profile(token)), amount=amount)
