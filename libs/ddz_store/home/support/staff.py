"""Staff's accounts and sessions. A session is known only by the digest of its token."""

from typing import Literal

from ddz_store.calls import Reply, lua_call
from ddz_store.home.support.actions import ActionResult
from ddz_store.store import Store

# Each may do all that those before it may.
Role = Literal["viewer", "moderator", "admin"]


class StaffMember(Reply):
    # What they sign in with, in any case; and that name as it was typed.
    username: str
    name: str
    role: Role
    password_hash: str
    # What their one-time-password app knows, if they use one.
    app_secret: str | None
    signed_in_at: int | None


@lua_call
async def add(
    store: Store,
    *,
    username: str,
    name: str,
    role: Role,
    password_hash: str,
    only_as_first: bool,
    entry: str,
) -> ActionResult: ...


@lua_call
async def set_role(store: Store, *, username: str, role: Role | None, entry: str) -> ActionResult:
    """None removes the account. Either ends its sessions."""


@lua_call
async def set_password(
    store: Store, *, username: str, password_hash: str, own_session: str | None, entry: str
) -> ActionResult:
    """Ends every other session. Done by somebody else, it also takes the second step away."""


@lua_call
async def set_second_step(
    store: Store, *, username: str, app_secret: str | None, own_session: str, entry: str
) -> ActionResult:
    """Ends every other session."""


@lua_call
async def find(store: Store, username: str) -> StaffMember | None: ...


@lua_call
async def list_all(store: Store) -> list[StaffMember]: ...


@lua_call
async def open_session(
    store: Store,
    *,
    username: str,
    digest: str,
    checked_hash: str,
    code_step: int | None,
    forgiven_tries: str | None,
    given_back_tries: str | None,
) -> bool:
    """False if the password has changed since it was checked, or the app's code was used before."""


@lua_call
async def find_by_session(store: Store, digest: str) -> StaffMember | None: ...


@lua_call
async def close_session(store: Store, digest: str) -> None: ...
