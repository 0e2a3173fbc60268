"""Signing in and out, the first admin, and one's own password and second step."""

import hmac
from typing import Annotated, Any, Literal

import segno
from fastapi import Depends, Request
from pydantic import BaseModel, Field

from ddz_accounts.tokens import token_digest
from ddz_admin.acting import Acting
from ddz_admin.staff import add_first_admin, shown_name
from ddz_console import app_codes
from ddz_console.access import SignedIn, Viewer
from ddz_console.sessions import Sessions, check_code
from ddz_runtime.config.rooms import RoomName
from ddz_runtime.http.bodies import Nothing, api_router
from ddz_runtime.http.dependencies import Address, TheContext, Token
from ddz_runtime.http.refusals import Refused
from ddz_store.home.support import reports, staff
from ddz_store.home.support.staff import Role

router = api_router("own account")


async def _sessions(request: Request) -> Any:
    return request.app.state.sessions


TheSessions = Annotated[Sessions, Depends(_sessions)]


class Credentials(BaseModel):
    """`code` is for an account with a second step."""

    username: str
    password: str
    code: str = ""


class FirstAdmin(BaseModel):
    """`key` is in the link that `ddz up` prints."""

    key: str = ""
    username: str = ""
    password: str = ""


class NewSession(BaseModel):
    token: str


class NamedRoom(BaseModel):
    id: str
    name: RoomName | None


class Session(BaseModel):
    """Who is signed in, and what every screen needs to know."""

    name: str
    role: Role
    second_step: bool
    signup: Literal["open", "invite"]
    public_url: str | None
    game_port: int
    time_zone: str
    rooms: list[NamedRoom]
    open_reports: int


class Confirmation(BaseModel):
    password: str


class PasswordChange(Confirmation):
    new_password: str


class SecondStepOffer(BaseModel):
    """A new secret, and its QR code as a `data:` address. Nothing is stored yet."""

    secret: str
    picture: str


class SecondStep(Confirmation):
    secret: Annotated[str, Field(pattern=r"^[A-Z2-7]{32}$")]
    code: str


@router.post("/sessions", status_code=201)
async def sign_in(given: Credentials, address: Address, sessions: TheSessions) -> NewSession:
    token = await sessions.sign_in(given.username, given.password, given.code, address)
    return NewSession(token=token)


@router.post("/first-admin", status_code=201)
async def make_first_admin(
    given: FirstAdmin, address: Address, sessions: TheSessions, context: TheContext
) -> NewSession:
    """It works only while there is no staff."""
    key = context.settings.console_setup_key
    if not (key and hmac.compare_digest(given.key.encode(), key.get_secret_value().encode())):
        message = "That link is not the one that `ddz up` printed when it last started."
        raise Refused("unauthorized", message=message, cause="wrong_key")
    acting = Acting(context.store, shown_name(given.username), request="")
    await add_first_admin(acting, given.username, given.password)
    return NewSession(token=await sessions.sign_in(given.username, given.password, "", address))


@router.get("/sessions/current")
async def read_session(member: SignedIn, context: TheContext) -> Session:
    settings = context.settings
    return Session(
        name=member.name,
        role=member.role,
        second_step=member.app_secret is not None,
        signup=settings.signup,
        public_url=settings.public_url,
        game_port=settings.port,
        time_zone=settings.time_zone,
        rooms=[NamedRoom(id=room.id, name=room.name) for room in context.rooms.values()],
        open_reports=await reports.count_open(context.store),
    )


@router.delete("/sessions/current")
async def sign_out(acting: Viewer, token: Token) -> Nothing:
    await staff.close_session(acting.store, token_digest(token))
    return Nothing()


@router.post("/me/password")
async def change_password(
    given: PasswordChange, acting: Viewer, member: SignedIn, token: Token, sessions: TheSessions
) -> Nothing:
    await sessions.change_password(acting, member, token, given.password, given.new_password)
    return Nothing()


@router.get("/me/second-step")
async def offer_second_step(member: SignedIn, context: TheContext) -> SecondStepOffer:
    secret = app_codes.new_secret(context.random)
    link = app_codes.link_for_app(secret, context.settings.site_name or "ddz", member.name)
    picture = segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)
    return SecondStepOffer(secret=secret, picture=picture)


@router.post("/me/second-step")
async def add_second_step(
    given: SecondStep, acting: Viewer, member: SignedIn, token: Token, sessions: TheSessions
) -> Nothing:
    check_code(given.secret, given.code)
    await sessions.set_second_step(acting, member, token, given.password, given.secret)
    return Nothing()


@router.post("/me/second-step/remove")
async def remove_second_step(
    given: Confirmation, acting: Viewer, member: SignedIn, token: Token, sessions: TheSessions
) -> Nothing:
    await sessions.set_second_step(acting, member, token, given.password, None)
    return Nothing()
