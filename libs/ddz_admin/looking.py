"""Players, tables and the log of actions, as plain data. No card that is still hidden is shown."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from ddz_accounts.passwords import clean_username
from ddz_admin.names import players_called, search
from ddz_admin.refusals import CannotDo
from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_runtime.http.refusals import Refused
from ddz_store import Store
from ddz_store.home import accounts, names, seatings, shards
from ddz_store.home.history.corrections import refunded_among
from ddz_store.home.seatings import Seating
from ddz_store.home.support import actions, admin, searches
from ddz_store.home.support.admin import FiledGame
from ddz_store.shard import checks
from ddz_store.shard.checks import TableDetails
from ddz_table_state.state import read_state

if TYPE_CHECKING:
    from ddz_history.reading import History

Found = dict[str, Any]

_MOST_NAMESAKES = 20
_MOST_READ_FOR_A_NAME = 200
_PLAYERS_TIMES = ("banned_until", "signed_up_at", "seen_at")


class Looking:
    def __init__(self, store: Store, history: "History | None" = None) -> None:
        self.store = store
        self.history = history

    @contextmanager
    def database(self) -> Iterator["History"]:
        """For what cannot be shown without it."""
        if self.history is None:
            why = "this needs a database: set DDZ_DATABASE_URL, or give --data-dir"
            raise CannotDo("no_database", why)
        try:
            yield self.history
        except Unavailable as error:
            why = f"the database is unavailable ({' '.join(str(error).split())})"
            advice = "start it and the archive, or correct DDZ_DATABASE_URL"
            raise CannotDo("database_away", f"{why}; {advice}", "unavailable") from None

    async def find_player(self, given: str, by_part: bool = False) -> str:
        """By id; or by a user name or the name shown at tables, if only one player has it."""
        if await admin.inspect_player(self.store, given):
            return given
        name = unicodedata.normalize("NFC", given).strip()
        # A whole name comes before the longer ones that begin with it.
        near = await names.find_by_start(self.store, name, _MOST_READ_FOR_A_NAME)
        exact = {one.id for one in await searches.sum_up(self.store, near) if one.name == name}
        with suppress(Refused):
            if owner := await accounts.find_credentials(self.store, username=clean_username(given)):
                exact.add(owner.player)
        if len(exact) > 1:
            some = ", ".join(sorted(exact)[:_MOST_NAMESAKES])
            why = f"several players are called {given!r}; give an id, such as {some}"
            raise CannotDo("several_players", why)
        if exact:
            return exact.pop()
        similar = await search(self.store, name, _MOST_NAMESAKES)
        if by_part and len(similar) == 1:
            return similar[0].id
        some = ", ".join(f"{one.id} ({one.name})" for one in similar)
        advice = f"; it is part of the name of {some}" if some else ""
        why = f"no player has the id, user name or name {given!r}{advice}"
        raise CannotDo("no_player", why, "not_found")

    async def players(self, part: str, count: int, after: str = "") -> Found:
        """In the order of their ids."""
        found = sorted({one async for one in players_called(self.store, part) if one > after})
        page = await searches.sum_up(self.store, found[:count])
        return {
            "players": [{"id": one.id, "name": one.name, "username": one.username} for one in page],
            "next": found[count - 1] if len(found) > count else None,
        }

    async def player(self, given: str) -> Found:
        player = await self.find_player(given, by_part=True)
        details = await admin.inspect_player(self.store, player)
        if details is None:
            raise CannotDo("deleted", f"the account {player} has just been deleted", "not_found")
        return {
            "id": player,
            **asdict(details),
            **{name: (at := getattr(details, name)) and time_of(at) for name in _PLAYERS_TIMES},
            "state": "playing" if details.table else "queued" if details.room else "idle",
            "movements": [asdict(one) | {"at": time_of(one.at)} for one in details.movements],
            "notes": [{"at": time_of(one.at), **json.loads(one.entry)} for one in details.notes],
        }

    async def table(self, table: str) -> Found:
        shard = shard_of(table)
        in_use = shard < await shards.count_in_use(self.store)
        live = await checks.inspect_table(self.store.shard(shard), table) if in_use else None
        [seating] = await seatings.read(self.store, [table])
        found: Found = {"table": table}
        # A live table must not depend on the database.
        if filed := await self.finished_game(table, in_redis_only=bool(seating)):
            record = json.loads(filed.record)
            refunded = table in await refunded_among(self.store, [table])
            found |= {"players": filed.players, "room": record["room"], "phase": "finished"}
            found |= {"reason": record["reason"], "finished_at": time_of(record["finished_at"])}
            found |= {"deltas": record["deltas"], "refunded": refunded}
        elif live:
            found["shard"] = shard
            found |= {"players": live.players, "room": live.room, **progress_of(live)}
            found["gateways"] = [route or None for route in live.routes]
            found |= {"due_in_ms": live.due_in_ms, "outage": live.outage}
        elif isinstance(seating, Seating):
            found |= {"shard": shard, "players": [seat.player for seat in seating.seats]}
            found |= {"room": seating.room, "phase": "lost" if seating.copied else "not dealt"}
        else:
            why = f"there is no table {table!r}, live or on record"
            raise CannotDo("no_table", why, "not_found")
        # With neither a seating nor a record, it may be a duplicate deal that has ended only here.
        is_withheld = seating.withheld if isinstance(seating, Seating) else not filed
        events = live.events if live and not is_withheld else ()
        if is_withheld:
            found.pop("to_move", None)  # It would tell who is landlord.
        return found | {"withheld": is_withheld, "events": list(map(json.loads, events))}

    async def finished_game(self, table: str, in_redis_only: bool = False) -> FiledGame | None:
        filed = await admin.inspect_game(self.store, table)
        if filed or in_redis_only or not self.history:
            return filed
        with self.database() as history:
            archived = await history.find_game(table)
        return archived and FiledGame(archived.record, archived.players)

    async def log(self, count: int, skip: int = 0) -> Found:
        """Only the console's entries say where they were made. All others are the shell's."""
        logged = await actions.read(self.store, skip=skip, count=count)
        rows = [{"at": time_of(one.at), "via": "shell", **json.loads(one.entry)} for one in logged]
        return {"actions": rows}


def progress_of(live: TableDetails) -> Found:
    try:
        state = read_state(live.state or "")
    except UNREADABLE:
        return {"phase": "newer release" if live.is_newer else "corrupt"}
    return {
        "phase": state.game.phase,
        "turn": state.turn,
        "to_move": state.game.to_move,
        "deadline": time_of(state.deadline),
        "ms_left": state.deadline - live.now,
        "names": [sitter.name for sitter in state.seats],
        "automatic": [sitter.automatic for sitter in state.seats],
    }


def time_of(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="seconds")
