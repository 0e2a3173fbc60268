"""Who may call a route. All but the two that sign in ask for `Viewer`, `Moderator` or `Admin`."""

from hashlib import sha256
from typing import Annotated, Any, get_args

from fastapi import Depends, Header, Request
from pydantic import BaseModel

from ddz_accounts.tokens import token_digest
from ddz_admin.acting import Acting
from ddz_runtime.http.dependencies import TheContext, Token
from ddz_runtime.http.refusals import Refused
from ddz_store.home.support import staff
from ddz_store.home.support.staff import Role, StaffMember

_ROLES = get_args(Role)


class Reasoned(BaseModel):
    """The reason goes into the log. Without one, nothing is done."""

    reason: str = ""


class Changed(BaseModel):
    """False where things were so already, or this is a repeat."""

    changed: bool


async def _signed_in(token: Token, context: TheContext) -> StaffMember:
    if member := await staff.find_by_session(context.store, token_digest(token)):
        return member
    raise Refused("unauthorized", message="Sign in with a staff account.")


SignedIn = Annotated[StaffMember, Depends(_signed_in)]


def is_at_least(member: StaffMember, role: Role) -> bool:
    return _ROLES.index(member.role) >= _ROLES.index(role)


def _acting_as(role: Role) -> Any:
    async def acting(
        member: SignedIn,
        request: Request,
        context: TheContext,
        idempotency_key: Annotated[str, Header()] = "",
    ) -> Acting:
        if not is_at_least(member, role):
            raise Refused("forbidden", message=f"A {member.role} may not do that.")
        # A request that differs in anything is another request, whatever its key.
        sent = (member.username, request.url.path, request.state.body, idempotency_key)
        request_id = sha256(repr(sent).encode()).hexdigest()[:32] if idempotency_key else ""
        return Acting(context.store, member.name, context.history, request_id)

    return Depends(acting)


Viewer = Annotated[Acting, _acting_as("viewer")]
Moderator = Annotated[Acting, _acting_as("moderator")]
Admin = Annotated[Acting, _acting_as("admin")]
