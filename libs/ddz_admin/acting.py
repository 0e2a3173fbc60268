"""What an operator can change. Each action and its entry in the log are one step in Redis."""

import asyncio
import json
import math
from contextlib import suppress
from random import SystemRandom
from typing import TYPE_CHECKING

from msgspec import to_builtins
from msgspec.json import decode

from ddz_accounts.names import clean_name, is_control
from ddz_accounts.passwords import clean_username, digits_of, hash_password, new_reset_code
from ddz_admin.looking import Found, Looking
from ddz_admin.refusals import CannotDo, checked, checked_once
from ddz_history.rating import FIRST_RATING
from ddz_protocol.internal.lookalikes import looks_of
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.frames import Outcome
from ddz_store import Store
from ddz_store.home import seatings
from ddz_store.home.names import index_fields
from ddz_store.home.support import admin, notices, searches
from ddz_store.policy import RESET_CODE_MS, SIMULATED_PREFIX

if TYPE_CHECKING:
    from ddz_history.reading import History

_ABORT_SECONDS = 10
_POLL_SECONDS = 0.1
_MOST_REASON_CHARS = 200
_MOST_CHIPS = 10**12
_HOUR_MS = 3_600_000


class Acting:
    def __init__(
        self,
        store: Store,
        operator: str,
        history: "History | None" = None,
        request: str | None = None,
    ) -> None:
        """Only the console gives a `request`. It is an id in hex, to act only once; or empty."""
        self.looking = Looking(store, history)
        self.store = store
        self.operator = operator
        self._request = request

    async def abort(self, table: str, reason: str = "") -> Found:
        # A table worker does the rest, and the game may end by itself first.
        entry = self.entry("abort", table, reason, outcome="requested")
        checked(await admin.abort(self.store, id=table, entry=entry), table)
        with suppress(TimeoutError):
            async with asyncio.timeout(_ABORT_SECONDS):
                while True:
                    if reason := (await self.looking.table(table)).get("reason", ""):
                        return {"table": table, "reason": reason}
                    if await seatings.read(self.store, [table]) == [None]:
                        # A duplicate deal has no record until it has ended at every table.
                        found = await self.looking.table(table)
                        return {"table": table, "reason": found.get("reason", "withheld")}
                    await asyncio.sleep(_POLL_SECONDS)
        why = f"{table} is marked, and will be called off once a table worker can work"
        raise CannotDo("marked", why, "unavailable")

    async def refund(self, table: str, reason: str = "") -> Found:
        entry = self.entry("refund", table, reason)
        players = deltas = ""
        if game := await self.looking.finished_game(table):
            players = ",".join(game.players)
            # Only a record in Redis can be damaged, and Redis has its deltas apart from it.
            with suppress(*UNREADABLE):
                deltas = ",".join(map(str, decode(game.record, type=Outcome).deltas))
        refund = checked(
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
            why = f"give a reason, and from 1 to {_MOST_CHIPS:,} chips either way"
            raise CannotDo("bad_amount" if reason.strip() else "no_reason", why, "malformed")
        player = await self.looking.find_player(given)
        entry = self.entry("adjust", player, reason, amount=amount)
        acted = await admin.adjust(
            self.store, player=player, amount=amount, reason=reason, entry=entry
        )
        if checked(acted, player).result == "repeated":
            acted.amounts = [(await self.looking.player(player))["balance"]]
        return {"player": player, "amount": amount, "balance": acted.amounts[0]}

    async def set_ban(
        self, given: str, banned: bool, reason: str = "", hours: float | None = None
    ) -> Found:
        """With no `hours`, a ban is for good."""
        player = await self.looking.find_player(given)
        if banned:
            entry = self.entry("ban", player, reason, **({"hours": hours} if hours else {}))
            for_ms = math.ceil(hours * _HOUR_MS) if hours else None
            acted = await admin.ban(self.store, player=player, for_ms=for_ms, entry=entry)
        else:
            entry = self.entry("unban", player, reason)
            acted = await admin.unban(self.store, player=player, entry=entry)
        changed = checked(acted, player).result == "done"
        return {"player": player, "banned": banned, "changed": changed}

    async def add_note(self, given: str, text: str) -> Found:
        """For other staff. The player never sees it."""
        if not text.strip():
            raise CannotDo("no_reason", "a note needs some text", "malformed")
        player = await self.looking.find_player(given)
        entry = self.entry("note", player, text)
        note = json.dumps({"by": self.operator, "text": text.strip()})
        added = await admin.add_note(self.store, player=player, note=note, entry=entry)
        return {"player": player, "changed": checked(added, player).result == "done"}

    async def clear_rating(self, given: str, reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        entry = self.entry("clear-rating", player, reason)
        checked(await admin.clear_rating(self.store, player=player, entry=entry), player)
        return {"player": player, "rating": FIRST_RATING}

    async def rename(self, given: str, typed: str, reason: str = "") -> Found:
        name = clean_name(typed)
        player = await self.looking.find_player(given)
        was = (await self.looking.player(player))["name"]
        entry = self.entry("rename", player, reason, was=was, name=name)
        acted = await admin.rename(
            self.store, player=player, name=name, entry=entry, **index_fields(name)
        )
        changed = checked(acted, player).result == "done"
        return {"player": player, "was": was, "name": name, "changed": changed}

    async def free_name(self, given: str, reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        entry = self.entry("free-name", player, reason)
        acted = await admin.free_name(self.store, player=player, entry=entry)
        return {"player": player, "changed": checked(acted, player).result == "done"}

    async def reset_password(self, given: str, username: str = "", reason: str = "") -> Found:
        player = await self.looking.find_player(given)
        if player.startswith(SIMULATED_PREFIX):
            raise CannotDo("simulated", f"{player} is a load test's player")
        username = username or (await self.looking.player(player))["username"]
        if not username:
            why = f"{player} is a guest; give --username, for them to sign in with"
            raise CannotDo("is_guest", why)
        username = clean_username(username)
        code, entry = new_reset_code(SystemRandom()), self.entry("reset-password", player, reason)
        hashed = await asyncio.to_thread(hash_password, digits_of(code))
        result = await admin.reset_password(
            self.store,
            player=player,
            username=username,
            looks=looks_of(username),
            code_hash=hashed,
            entry=entry,
        )
        checked_once(result, player)
        hours = RESET_CODE_MS // _HOUR_MS
        return {"player": player, "username": username, "code": code, "valid_hours": hours}

    async def notice(self) -> Found:
        notice: Found = to_builtins((await notices.read(self.store)).frame())
        del notice["type"]
        return notice

    async def announce(
        self, en: str = "", zh: str = "", minutes: float | None = None, reason: str = ""
    ) -> Found:
        """With no text, it takes the announcement down."""
        en, zh = _for_players(en), _for_players(zh)
        for_ms = None if minutes is None else max(1, round(minutes * 60_000))
        entry = self.entry("announce", en or zh or "nothing", reason)
        changed = await notices.announce(self.store, en=en, zh=zh, for_ms=for_ms, entry=entry)
        return {"announcement": (await self.notice())["announcement"], "changed": changed}

    async def drain(self, en: str = "", zh: str = "", wait_seconds: float = 0) -> Found:
        en, zh = _for_players(en), _for_players(zh)
        entry = self.entry("drain", "tables", en or zh)
        changed = await notices.set_draining(self.store, on=True, en=en, zh=zh, entry=entry)
        clock = asyncio.get_running_loop().time
        deadline = clock() + wait_seconds
        while (live := await searches.count_tables(self.store)) and wait_seconds:
            if clock() > deadline:
                raise CannotDo(
                    "still_playing", f"draining, but games are still under way: {live:,}"
                )
            await asyncio.sleep(_POLL_SECONDS)
        return {"draining": True, "changed": changed, "live_tables": live}

    async def resume(self, reason: str = "") -> Found:
        entry = self.entry("resume", "tables", reason)
        changed = await notices.set_draining(self.store, on=False, en=None, zh=None, entry=entry)
        return {"draining": False, "changed": changed}

    def check_reason(self, reason: str | None) -> None:
        """It is None for what staff do to their own accounts."""
        if reason is not None and self._request is not None and not reason.strip():
            raise CannotDo("no_reason", "give a reason, for the log", "malformed")
        if len(reason or "") > _MOST_REASON_CHARS:
            why = f"a reason has {_MOST_REASON_CHARS} characters at most"
            raise CannotDo("too_long", why, "malformed")

    def entry(self, action: str, subject: str, reason: str | None, **details: object) -> str:
        """For the log."""
        self.check_reason(reason)
        entry = {"by": self.operator, "action": action, "subject": subject, "reason": reason or ""}
        via = {} if self._request is None else {"via": "console"}
        return f"{self._request or ''} {json.dumps(entry | via | details)}"


def _for_players(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _MOST_REASON_CHARS or any(map(is_control, text)):
        why = f"a text for players has {_MOST_REASON_CHARS} characters at most"
        raise CannotDo("bad_text", f"{why}, and no control characters", "malformed")
    return text
