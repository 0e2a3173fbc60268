"""The whole server: notices, invitations, staff, dead letters and the log."""

import re
from typing import Annotated, Any, Literal

from fastapi import Query, Request
from pydantic import BaseModel, ConfigDict, Field

from ddz_admin import dead_letters, invitations, staff
from ddz_admin.acting import Acting
from ddz_admin.refusals import CannotDo
from ddz_console.access import Admin, Changed, Moderator, Reasoned, SignedIn, Viewer, is_at_least
from ddz_runtime.errors import StartupError
from ddz_runtime.http.bodies import Nothing, api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_store.home.history import people
from ddz_store.home.support import searches
from ddz_store.home.support.staff import Role

router = api_router("server")

_TABLE_IN_A_LETTER = re.compile(r'"table": ?"(\w{1,64})"')
_TYPE_OF_A_LETTER = re.compile(r'"type": ?"(\w{1,32})"')
# What follows a reason's first words may quote what could not be read.
_FIRST_WORDS = re.compile(r"[A-Za-z ]{0,60}")


class Wording(BaseModel):
    en: str
    zh: str


class Notice(BaseModel):
    announcement: Wording | None
    draining: bool
    reason: Wording | None
    live_tables: int


class Announcement(Reasoned):
    """With no text, the present one is taken down."""

    en: str = ""
    zh: str = ""
    minutes: Annotated[float, Field(gt=0, le=525_600)] | None = None


class Drain(Reasoned):
    """Players are shown the reason too; in Chinese, `zh` if there is one."""

    zh: str = ""


class NewInvitation(Reasoned):
    uses: Annotated[int, Field(ge=1, le=10_000)] = 1
    days: Annotated[float, Field(gt=0, le=3_650)] = 7


class InvitationCode(BaseModel):
    code: str


class Invitation(BaseModel):
    """A viewer, who may not invite, is shown no `code`."""

    id: str
    code: str | None
    uses: int
    used: int
    expires_at: str
    by: str
    reason: str


class Invitations(BaseModel):
    invitations: list[Invitation]


class StaffMember(BaseModel):
    name: str
    role: Role
    second_step: bool
    signed_in_at: str | None


class Staff(BaseModel):
    staff: list[StaffMember]


class RoleChange(Reasoned):
    role: Role


class NewStaff(RoleChange):
    name: str


class StaffPassword(BaseModel):
    name: str
    password: str


class Letter(BaseModel):
    """Without its contents, which may hold hidden cards."""

    queue: str
    reason: str
    type: str | None
    table: str | None


class Letters(BaseModel):
    """The first 100 of those that are `kept`."""

    retried: int = 0
    dropped: int = 0
    kept: int = 0
    letters: list[Letter] = []


class Action(BaseModel):
    """Some actions have further fields. `subject_name` is a player's present name."""

    model_config = ConfigDict(extra="allow")

    at: str
    by: str
    via: Literal["console", "shell"]
    action: str
    subject: str
    subject_name: str | None
    reason: str = ""


class Log(BaseModel):
    """Newest first."""

    actions: list[Action]


@router.get("/notice")
async def read_notice(acting: Viewer) -> Notice:
    return Notice(**await acting.notice(), live_tables=await searches.count_tables(acting.store))


@router.post("/announcement")
async def announce(given: Announcement, acting: Moderator) -> Changed:
    return Changed(**await acting.announce(given.en, given.zh, given.minutes, given.reason))


@router.post("/drain")
async def drain(given: Drain, acting: Admin) -> Changed:
    return Changed(**await acting.drain(given.reason, given.zh))


@router.post("/resume")
async def resume(given: Reasoned, acting: Admin) -> Changed:
    return Changed(**await acting.resume(given.reason))


@router.get("/invitations")
async def list_invitations(member: SignedIn, context: TheContext) -> Invitations:
    found = (await invitations.list_open(context.store))["invitations"]
    hidden = {} if is_at_least(member, "moderator") else {"code": None}
    return Invitations(invitations=[Invitation(**one | hidden) for one in found])


@router.post("/invitations")
async def invite(given: NewInvitation, acting: Moderator) -> InvitationCode:
    made = await invitations.invite(acting, given.uses, given.days, given.reason, None)
    return InvitationCode(**made)


@router.post("/invitations/{id}/withdraw")
async def withdraw_invitation(id: str, given: Reasoned, acting: Moderator) -> Nothing:
    await invitations.withdraw(acting, id, given.reason)
    return Nothing()


@router.get("/staff")
async def list_staff(acting: Viewer) -> Staff:
    return Staff(**await staff.list_all(acting.store))


@router.post("/staff")
async def add_staff(given: NewStaff, acting: Admin) -> StaffPassword:
    return StaffPassword(**await staff.add(acting, given.name, given.role, given.reason))


@router.post("/staff/{id}/role")
async def change_role(id: str, given: RoleChange, acting: Admin) -> Changed:
    return Changed(**await staff.set_role(acting, id, given.role, given.reason))


@router.post("/staff/{id}/remove")
async def remove_staff(id: str, given: Reasoned, acting: Admin) -> Changed:
    return Changed(**await staff.set_role(acting, id, None, given.reason))


@router.post("/staff/{id}/reset")
async def reset_staff(id: str, given: Reasoned, acting: Admin) -> StaffPassword:
    return StaffPassword(**await staff.reset(acting, id, given.reason))


@router.get("/dead-letters")
async def list_dead_letters(acting: Viewer, request: Request) -> Letters:
    return await _treat(acting, request, "list", "")


@router.post("/dead-letters/retry")
async def retry_dead_letters(given: Reasoned, acting: Admin, request: Request) -> Letters:
    return await _treat(acting, request, "retry", given.reason)


@router.post("/dead-letters/drop")
async def drop_dead_letters(given: Reasoned, acting: Admin, request: Request) -> Letters:
    return await _treat(acting, request, "drop", given.reason)


@router.get("/log")
async def read_log(
    acting: Viewer,
    count: Annotated[int, Query(ge=1, le=500)] = 100,
    skip: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> Log:
    actions = (await acting.looking.log(count, skip))["actions"]
    named = await people.find(acting.store, list({one["subject"] for one in actions}))
    names = {player: person.name for player, person in named.items()}
    return Log(actions=[Action(**one, subject_name=names.get(one["subject"])) for one in actions])


async def _treat(
    acting: Acting, request: Request, treatment: dead_letters.Treatment, reason: str
) -> Letters:
    context = request.app.state.context
    if context.nothing_is_saved or context.settings.amqp_url is None:
        raise CannotDo("no_broker", "the console has no broker to ask; set its DDZ_AMQP_URL")
    urls = context.settings.amqp_url.get_secret_value()
    try:
        # Two at once would each see only some of the letters.
        async with request.app.state.dead_letters_turn:
            found = await dead_letters.treat(acting, urls, treatment, reason)
    except StartupError as error:
        raise CannotDo("broker_away", str(error), "unavailable") from None
    return Letters(**found | {"letters": list(map(_without_contents, found["letters"]))})


def _without_contents(letter: dict[str, Any]) -> Letter:
    def find(pattern: re.Pattern[str]) -> str | None:
        return found[1] if (found := pattern.search(letter["item"])) else None

    return Letter(
        queue=letter["queue"],
        reason=_FIRST_WORDS.findall(letter["reason"])[0].strip(),
        type=find(_TYPE_OF_A_LETTER),
        table=find(_TABLE_IN_A_LETTER),
    )
