"""What an operator can change. Each action and its entry in the log are one step in Redis."""

import asyncio
import json
from contextlib import suppress
from random import SystemRandom
from typing import TYPE_CHECKING

from msgspec import to_builtins
from msgspec.json import decode

from ddz_accounts.names import BadName, clean_name, is_control
from ddz_accounts.passwords import clean_username, digits_of, hash_password, new_reset_code
from ddz_admin.looking import CannotDo, Found, Looking
from ddz_history.rating import FIRST_RATING
from ddz_protocol.internal.lookalikes import looks_of
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.frames import Outcome
from ddz_runtime.http.refusals import Refused
from ddz_store import Store
from ddz_store.home.support import admin, notices, searches
from ddz_store.home.support.admin import ActionResult
from ddz_store.policy import RESET_CODE_MS, SIMULATED_PREFIX

if TYPE_CHECKING:
    from ddz_history.reading import History

_ABORT_SECONDS = 10
_POLL_SECONDS = 0.1
_MOST_REASON_CHARS = 200
_MOST_CHIPS = 10**12
_WHY_NOT = {
    "not_live": "{subject} is not a live table",
    "no_record": "{subject} is no finished game on record; abort a live one instead",
    "too_much": "at most {0:,} chips can be taken; a game under way keeps its worst loss covered",
    "deleted": "the account {subject} has just been deleted",
    "has_username": "{subject} has another user name already; leave --username out",
    "username_taken": "somebody else has that user name, or one that looks like it",
}


class Acting:
    def __init__(self, store: Store, operator: str, history: "History | None" = None) -> None:
        self.looking = Looking(store, history)
        self.store = store
        self._operator = operator

    async def abort(self, table: str, reason: str = "") -> Found:
        # A table worker does the rest, and the game may end by itself first.
        entry = self._entry("abort", table, reason, outcome="requested")
        _checked(await admin.abort(self.store, id=table, entry=entry), table)
        with suppress(TimeoutError):
            async with asyncio.timeout(_ABORT_SECONDS):
                while True:
                    if reason := (await self.looking.table(table)).get("reason", ""):
                        return {"table": table, "reason": reason}
                    await asyncio.sleep(_POLL_SECONDS)
        raise CannotDo(f"{table} is marked, and will be called off once a table worker can work")

    async def refund(self, table: str, reason: str = "") -> Found:
        entry = self._entry("refund", table, reason)
        players = deltas = ""
        if game := await self.looking.finished_game(table):
            players = ",".join(game.players)
            # Only a record in Redis can be damaged, and Redis has its deltas apart from it.
            with suppress(*UNREADABLE):
                deltas = ",".join(map(str, decode(game.record, type=Outcome).deltas))
        refund = _checked(
            await admin.refund(
                self.store, id=table, archived_players=players, archived_deltas=deltas, entry=entry
            ),
            table,
        )
        if refund.result == "unchanged":
            return {"table": table, "changed": False}
        seats = refund.amounts
        return {"table": table, "changed": True, "seats": seats, "house": -sum(seats)}

    async def adjust(self, given: str, amount: int, reason: str) -> Found:
        if not (reason.strip() and 0 < abs(amount) <= _MOST_CHIPS):
            raise CannotDo(f"give a reason, and from 1 to {_MOST_CHIPS:,} chips either way")
        player = await self.looking.find_player(given)
        entry = self._entry("adjust", player, reason, amount=amount)
        acted = await admin.adjust(
            self.store, player=player, amount=amount, reason=reason, entry=entry
        )
        return {"player": player, "amount": amount, "balance": _checked(acted, player).amounts[0]}

    async def set_ban(self, given: str, banned: bool, reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        act = admin.ban if banned else admin.unban
        entry = self._entry("ban" if banned else "unban", player, reason)
        acted = await act(self.store, player=player, entry=entry)
        changed = _checked(acted, player).result == "done"
        return {"player": player, "banned": banned, "changed": changed}

    async def clear_rating(self, given: str, reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        entry = self._entry("clear-rating", player, reason)
        _checked(await admin.clear_rating(self.store, player=player, entry=entry), player)
        return {"player": player, "rating": FIRST_RATING}

    async def rename(self, given: str, typed: str, reason: str = "") -> Found:
        try:
            name = clean_name(typed)
        except BadName as bad:
            raise CannotDo(str(bad)) from None
        player = await self.looking.find_player(given)
        was = (await self.looking.player(player))["name"]
        entry = self._entry("rename", player, reason, was=was, name=name)
        renamed = _checked(
            await admin.rename(self.store, player=player, name=name, entry=entry), player
        )
        return {"player": player, "was": was, "name": name, "changed": renamed.result == "done"}

    async def reset_password(self, given: str, username: str = "", reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        if player.startswith(SIMULATED_PREFIX):
            raise CannotDo(f"{player} is a load test's player")
        username = username or (await self.looking.player(player))["username"]
        if not username:
            raise CannotDo(f"{player} is a guest; give --username, for them to sign in with")
        try:
            username = clean_username(username)
        except Refused as refused:
            raise CannotDo(str(refused)) from None
        code, entry = new_reset_code(SystemRandom()), self._entry("reset-password", player, reason)
        hashed = hash_password(digits_of(code))
        result = await admin.reset_password(
            self.store,
            player=player,
            username=username,
            looks=looks_of(username),
            code_hash=hashed,
            entry=entry,
        )
        _checked(result, player)
        hours = RESET_CODE_MS // 3_600_000
        return {"player": player, "username": username, "code": code, "valid_hours": hours}

    async def notice(self) -> Found:
        notice: Found = to_builtins((await notices.read(self.store)).frame())
        del notice["type"]
        return notice

    async def announce(self, en: str = "", zh: str = "", minutes: float | None = None) -> Found:
        """With no text, it takes the announcement down."""
        en, zh = _for_players(en), _for_players(zh)
        for_ms = None if minutes is None else max(1, round(minutes * 60_000))
        entry = self._entry("announce", en or zh or "nothing", "")
        changed = await notices.announce(self.store, en=en, zh=zh, for_ms=for_ms, entry=entry)
        return {"announcement": (await self.notice())["announcement"], "changed": changed}

    async def drain(self, en: str = "", zh: str = "", wait_seconds: float = 0) -> Found:
        en, zh = _for_players(en), _for_players(zh)
        entry = self._entry("drain", "tables", en or zh)
        changed = await notices.set_draining(self.store, on=True, en=en, zh=zh, entry=entry)
        clock = asyncio.get_running_loop().time
        deadline = clock() + wait_seconds
        while (live := await searches.count_tables(self.store)) and wait_seconds:
            if clock() > deadline:
                raise CannotDo(f"draining, but games are still under way: {live:,}")
            await asyncio.sleep(_POLL_SECONDS)
        return {"draining": True, "changed": changed, "live_tables": live}

    async def resume(self, reason: str = "") -> Found:
        entry = self._entry("resume", "tables", reason)
        changed = await notices.set_draining(self.store, on=False, en=None, zh=None, entry=entry)
        return {"draining": False, "changed": changed}

    async def note(self, action: str, subject: str) -> None:
        """Record something that has been done outside Redis."""
        entry = {"by": self._operator, "action": action, "subject": subject}
        await admin.log_action(self.store, json.dumps(entry))

    def _entry(self, action: str, subject: str, reason: str, **details: object) -> str:
        """For the log."""
        if len(reason) > _MOST_REASON_CHARS:
            raise CannotDo(f"a reason has {_MOST_REASON_CHARS} characters at most")
        entry = {"by": self._operator, "action": action, "subject": subject, "reason": reason}
        return json.dumps(entry | details)


def _for_players(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _MOST_REASON_CHARS or any(map(is_control, text)):
        raise CannotDo(
            f"a text for players has {_MOST_REASON_CHARS} characters at most, "
            "and no control characters"
        )
    return text


def _checked(action: ActionResult, subject: str) -> ActionResult:
    if action.result in _WHY_NOT:
        raise CannotDo(_WHY_NOT[action.result].format(*action.amounts, subject=subject))
    return action
