"""The accounts of those who may use the console."""

import asyncio
import secrets
import unicodedata

from ddz_accounts.passwords import check_length, clean_username, hash_password
from ddz_admin.acting import Acting
from ddz_admin.looking import Found, time_of
from ddz_admin.refusals import checked, checked_once
from ddz_store import Store
from ddz_store.home.support import staff
from ddz_store.home.support.staff import Role

# None that is easily taken for another.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


async def list_all(store: Store) -> Found:
    members = sorted(await staff.list_all(store), key=lambda member: member.username)
    rows = [
        {
            "name": member.name,
            "role": member.role,
            "second_step": member.app_secret is not None,
            "signed_in_at": member.signed_in_at and time_of(member.signed_in_at),
        }
        for member in members
    ]
    return {"staff": rows}


async def add(acting: Acting, name: str, role: Role, reason: str = "") -> Found:
    password = _new_password()
    await _add(acting, name, role, password, reason, only_as_first=False)
    return {"name": shown_name(name), "role": role, "password": password}


async def add_first_admin(acting: Acting, name: str, password: str) -> None:
    check_length(password, "password")
    await _add(acting, name, "admin", password, None, only_as_first=True)


async def set_role(acting: Acting, name: str, role: Role | None, reason: str = "") -> Found:
    """None removes them."""
    username, name = clean_username(name), shown_name(name)
    if role:
        entry = acting.entry("staff-role", name, reason, role=role)
    else:
        entry = acting.entry("staff-remove", name, reason)
    acted = await staff.set_role(acting.store, username=username, role=role, entry=entry)
    return {"name": name, "role": role, "changed": checked(acted, name).result == "done"}


async def reset(acting: Acting, name: str, reason: str = "") -> Found:
    """Gives them a new password, and takes their second step away."""
    username, name, password = clean_username(name), shown_name(name), _new_password()
    acted = await staff.set_password(
        acting.store,
        entry=acting.entry("staff-reset", name, reason),
        username=username,
        password_hash=await asyncio.to_thread(hash_password, password),
        own_session=None,
    )
    checked_once(acted, name)
    return {"name": name, "password": password}


def shown_name(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()


async def _add(
    acting: Acting, name: str, role: Role, password: str, reason: str | None, only_as_first: bool
) -> None:
    username, name = clean_username(name), shown_name(name)
    added = await staff.add(
        acting.store,
        entry=acting.entry("staff-add", name, reason, role=role),
        username=username,
        name=name,
        role=role,
        password_hash=await asyncio.to_thread(hash_password, password),
        only_as_first=only_as_first,
    )
    checked_once(added, name)


def _new_password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))
