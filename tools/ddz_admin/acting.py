"""What an operator can change. Each action and its entry in the log are one step in Redis."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from ddz_admin.looking import CannotDo, Found, Looking
from ddz_runtime.store import Store

_ABORT_SECONDS = 10
_POLL_SECONDS = 0.1
_MOST_REASON_CHARS = 200
_MOST_CHIPS = 10**12
_WHY_NOT = {
    "not_live": "{subject} is not a live table",
    "no_record": "{subject} is no finished game on record; abort a live one instead",
    "too_much": "at most {0:,} chips can be taken; a game under way keeps its worst loss covered",
    "deleted": "the account {subject} has just been deleted",
}


class Acting:
    def __init__(self, store: Store, operator: str) -> None:
        self.looking = Looking(store)
        self._act = store.script("ddz_admin", "act")
        self._operator = operator

    async def abort(self, table: str, reason: str = "") -> Found:
        await self._do("abort", table, reason=reason)
        with suppress(TimeoutError):
            async with asyncio.timeout(_ABORT_SECONDS):
                while True:
                    if reason := (await self.looking.table(table)).get("reason", ""):
                        return {"table": table, "reason": reason}
                    await asyncio.sleep(_POLL_SECONDS)
        raise CannotDo(f"{table} is marked, and will be called off once a table worker can work")

    async def refund(self, table: str, reason: str = "") -> Found:
        changes = await self._do("refund", table, reason=reason)
        if changes is None:
            return {"table": table, "changed": False}
        return {"table": table, "changed": True, "seats": changes[:3], "house": changes[3]}

    async def adjust(self, given: str, amount: int, reason: str) -> Found:
        if not (reason.strip() and 0 < abs(amount) <= _MOST_CHIPS):
            raise CannotDo(f"give a reason, and from 1 to {_MOST_CHIPS:,} chips either way")
        player = await self.looking.find_player(given)
        reply = await self._do("adjust", player, amount, reason, reason=reason, amount=amount)
        assert reply is not None
        return {"player": player, "amount": amount, "balance": reply[0]}

    async def set_ban(self, given: str, banned: bool, reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        reply = await self._do("ban" if banned else "unban", player, reason=reason)
        return {"player": player, "banned": banned, "changed": reply is not None}

    async def note(self, action: str, subject: str) -> None:
        """Record something that is done outside Redis."""
        entry = {"by": self._operator, "action": action, "subject": subject}
        await self._act("note", json.dumps(entry), "")

    async def _do(
        self, action: str, subject: str, *options: str | int, reason: str, **details: int
    ) -> list[Any] | None:
        """The action's reply, or None where it had been done already."""
        if len(reason) > _MOST_REASON_CHARS:
            raise CannotDo(f"a reason has {_MOST_REASON_CHARS} characters at most")
        entry = {"by": self._operator, "action": action, "subject": subject, "reason": reason}
        code, *reply = await self._act(action, json.dumps(entry | details), subject, *options)
        if code in _WHY_NOT:
            raise CannotDo(_WHY_NOT[code].format(*reply, subject=subject))
        return list(reply) if code == "ok" else None
