"""Players, tables and the log of actions, as plain data. No card that is still hidden is shown."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from ddz_accounts.passwords import clean_username
from ddz_admin.names import players_called
from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_runtime.http.refusals import Refused
from ddz_store import Store
from ddz_store.home import accounts, seatings, shards
from ddz_store.home.history.corrections import refunded_among
from ddz_store.home.seatings import Seating
from ddz_store.home.support import admin
from ddz_store.home.support.admin import FiledGame
from ddz_store.shard import checks
from ddz_store.shard.checks import TableDetails
from ddz_table_state.state import read_state

if TYPE_CHECKING:
    from ddz_history.reading import History

Found = dict[str, Any]

_MOST_NAMESAKES = 20


class CannotDo(Exception):
    """With one line that says why."""


@contextmanager
def needing_database() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise CannotDo(
            f"the database is unavailable ({' '.join(str(error).split())}); "
            "start it and the archive, or correct DDZ_DATABASE_URL"
        ) from None


class Looking:
    def __init__(self, store: Store, history: "History | None" = None) -> None:
        self.store = store
        self.history = history

    async def find_player(self, given: str, by_part: bool = False) -> str:
        """By id; or by a user name or the name shown at tables, if only one player has it."""
        if await admin.inspect_player(self.store, given):
            return given
        name = unicodedata.normalize("NFC", given).strip()
        exact: set[str] = set()
        similar: dict[str, str] = {}
        with suppress(Refused):
            if owner := await accounts.find_credentials(self.store, username=clean_username(given)):
                exact.add(owner.player)
        async for player in players_called(self.store, name):
            if player.name == name:
                exact.add(player.id)
            elif len(similar) < _MOST_NAMESAKES:
                similar[player.id] = player.name
            if len(exact) > _MOST_NAMESAKES:
                break
        if len(exact) > 1:
            some = ", ".join(sorted(exact)[:_MOST_NAMESAKES])
            raise CannotDo(f"several players are called {given!r}; give an id, such as {some}")
        if exact or (by_part and len(similar) == 1):
            return next(iter(exact or similar))
        some = ", ".join(f"{player} ({name})" for player, name in similar.items())
        advice = f"; it is part of the name of {some}" if some else ""
        raise CannotDo(f"no player has the id, user name or name {given!r}{advice}")

    async def players(self, part: str, count: int, after: str = "") -> Found:
        """In the order of their ids."""
        first: dict[str, Found] = {}
        async for player in players_called(self.store, part):
            if player.id > after:
                first[player.id] = asdict(player)
            if len(first) > 2 * count:
                first = dict(sorted(first.items())[: count + 1])
        page = [first[player] for player in sorted(first)[:count]]
        return {"players": page, "next": page[-1]["id"] if len(first) > count else None}

    async def player(self, given: str) -> Found:
        player = await self.find_player(given, by_part=True)
        details = await admin.inspect_player(self.store, player)
        if details is None:
            raise CannotDo(f"the account {player} has just been deleted")
        return {
            "id": player,
            **asdict(details),
            "state": "playing" if details.table else "queued" if details.room else "idle",
            "movements": [asdict(one) | {"at": _time(one.at)} for one in details.movements],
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
            found |= {"reason": record["reason"], "finished_at": _time(record["finished_at"])}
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
            raise CannotDo(f"there is no table {table!r}, live or on record")
        return found | {"events": list(map(json.loads, live.events if live else ()))}

    async def finished_game(self, table: str, in_redis_only: bool = False) -> FiledGame | None:
        filed = await admin.inspect_game(self.store, table)
        if filed or in_redis_only or not self.history:
            return filed
        with needing_database():
            archived = await self.history.find_game(table)
        return archived and FiledGame(archived.record, archived.players)

    async def log(self, count: int) -> Found:
        actions = await admin.read_log(self.store, count)
        return {"actions": [{"at": _time(one.at), **json.loads(one.entry)} for one in actions]}


def progress_of(live: TableDetails) -> Found:
    try:
        state = read_state(live.state or "")
    except UNREADABLE:
        return {"phase": "newer release" if live.is_newer else "corrupt"}
    return {
        "phase": state.game.phase,
        "turn": state.turn,
        "to_move": state.game.to_move,
        "deadline": _time(state.deadline),
        "ms_left": state.deadline - live.now,
        "names": [sitter.name for sitter in state.seats],
        "automatic": [sitter.automatic for sitter in state.seats],
    }


def _time(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="seconds")
