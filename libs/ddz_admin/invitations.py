"""Invitations to a members' server."""

import math
from random import SystemRandom

from msgspec.structs import asdict

from ddz_accounts.invitations import invitation_id, link_to, new_invitation
from ddz_admin.acting import Acting
from ddz_admin.looking import Found, time_of
from ddz_admin.refusals import checked, checked_once
from ddz_history.periods import DAY_MS
from ddz_store import Store
from ddz_store.home.support import invitations


async def invite(
    acting: Acting, uses: int, days: float, reason: str, public_url: str | None
) -> Found:
    code = new_invitation(SystemRandom())
    id = invitation_id(code)
    added = await invitations.add(
        acting.store,
        id=id,
        code=code,
        uses=uses,
        for_ms=math.ceil(days * DAY_MS),
        by=acting.operator,
        reason=reason.strip(),
        entry=acting.entry("invite", id, reason, uses=uses, days=days),
    )
    expires_at = time_of(checked_once(added, id).amounts[0])
    link = public_url and link_to(code, public_url)
    return {"code": code, "link": link, "uses": uses, "expires_at": expires_at, "id": id}


async def withdraw(acting: Acting, given: str, reason: str = "") -> Found:
    """By its id, its code or its link."""
    open_ids = {one.id for one in await invitations.list_open(acting.store)}
    id = given if given in open_ids else invitation_id(given)
    entry = acting.entry("withdraw", id, reason)
    checked(await invitations.withdraw(acting.store, id=id, entry=entry), id)
    return {"id": id, "withdrawn": True}


async def list_open(store: Store) -> Found:
    found = await invitations.list_open(store)
    return {"invitations": [asdict(one) | {"expires_at": time_of(one.expires_at)} for one in found]}
