"""A table worker loads a batch's tables in one round trip, and commits them in one.

Most of a script's time is Lua's own. So tables are loaded with plain commands, and committed by a
script that takes its arguments as they come.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct, field

from ddz_store.policy import EVENTS_KEPT, SCHEMA
from ddz_store.scripts import assemble
from ddz_store.shard.audiences import Audience
from ddz_store.store import Shard

INSTANT, COMMIT = assemble("shard.tables", "instant"), assemble("shard.tables", "commit")
FIELDS = (
    *("schema", "version", "seq", "room", "players", "routes", "state", "seating"),
    *("excused_at", "ending", "settled", "audience", "proof", "s0", "s1", "s2"),
)
_PLAIN_FIELDS = (
    *("state", "room", "players", "routes", "seating", "excused_at", "ending"),
    *("proof", "commitments"),
)
_VERSION_BITS = 48


class Instant(Struct, frozen=True):
    """A shard's time, at which its tables are worked on."""

    now: int
    # When our last outage ended; None during one. Time before it is not held against a player.
    healthy_since: int | None
    # For records. It differs from `now` once Redis's clock has stepped back.
    wall_time: int
    # Gateways that lack a server just now, separated by spaces.
    ailing_gateways: str = ""


class StoredTable(Struct):
    """A table as loaded. One that does not exist has no version."""

    version: str | None = None
    seq: int = 0
    room: str = ""
    # By seat. A bot's are empty, and so is the route of a player who is off line.
    players: list[str] = field(default_factory=lambda: ["", "", ""])
    routes: list[str] = field(default_factory=lambda: ["", "", ""])
    state: str = ""
    # By seat, as `Stamps.read` takes them.
    stamps: Sequence[str | None] = (None, None, None)
    # Which revision of its seating it has copied; see `Seating.mark`.
    seating: str | None = None
    # When one of its players last came away from a gateway that had failed them.
    excused_at: int | None = None
    # The record of a game that is over, until it has been settled at home.
    ending: str | None = None
    settled: bool = False
    audience: Audience | None = None
    # As its seating has it. It is apart from the state, so that no move writes it.
    proof: str | None = None
    # A newer release wrote it, so none of it has been read.
    is_newer: bool = False


class Change(Struct):
    """All that one commit writes of one table. What is None stays as it is."""

    table: str
    version: str | None
    seq: int
    events: list[str] = field(default_factory=list)
    state: str | None = None
    stamps: dict[int, str] = field(default_factory=dict)
    room: str | None = None
    players: str | None = None
    routes: str | None = None
    seating: str | None = None
    excused_at: int | None = None
    ending: str | None = None
    proof: str | None = None
    commitments: str | None = None
    # Home has paid the game, so the table is kept only a while more.
    settles: bool = False
    # Without one the table is no longer live.
    due: int | None = None


async def load(shard: Shard, ids: Sequence[str]) -> tuple[Instant, list[StoredTable | None]]:
    """What it reads is acted on only after a commit, which shows that the replicas hold it.

    A table that is damaged beyond its state is deleted, and gives None. The next load finds it
    missing, and its game is aborted with what home knows of it.
    """
    connection, prefix = await shard.connection(), await shard.prefix()
    keys = [f"{prefix}table:{id}" for id in ids]
    reads = [("HMGET", key, *FIELDS) for key in keys]
    found, time = await connection.read_and_run(reads, INSTANT, prefix)
    instant, tables = Instant(*time), list[StoredTable | None]()
    for key, fields in zip(keys, found, strict=True):
        try:
            tables.append(read_table(fields, instant.now))
        except (ValueError, TypeError):
            tables.append(None)
            await connection.ask("DEL", key)
    return instant, tables


def read_table(fields: Any, now: int) -> StoredTable:
    """From the values of `FIELDS`. Raises ValueError or TypeError where they are damaged."""
    schema, version, seq, room, players, routes, state, seating = fields[:8]
    excused_at, ending, settled, audience, proof, *stamps = fields[8:]
    if schema and int(schema) > SCHEMA:
        return StoredTable(is_newer=True)
    if not (version or seq or players):
        return StoredTable()
    players, routes = str.split(players, ","), str.split(routes, ",")
    if not (len(players) == len(routes) == 3 and str.isdigit(version)):
        raise ValueError("a table has three seats, and a number for its version")
    return StoredTable(
        version,
        int(seq),
        room or "",
        players,
        routes,
        state or "",
        stamps,
        seating,
        excused_at and int(excused_at),
        ending or None,
        bool(settled),
        audience and Audience.read(audience, now),
        proof,
    )


async def commit(shard: Shard, changes: Sequence[Change], random: Random) -> list[int]:
    """Each is written whole, and gives 1; or 0, if its table has changed since it was loaded."""
    # A count could come round again after a failover, and match that of a stalled worker.
    new_version = str(random.getrandbits(_VERSION_BITS))
    arguments: list[str | int] = []
    for change in changes:
        if written := _written(change):
            written += ("seq", change.seq, "version", new_version, "schema", SCHEMA)
        version, due = change.version or "", change.due or ""
        arguments += (change.table, version, due, int(change.settles), len(written), *written)
    return await shard.run(COMMIT, arguments, durable=True) if changes else []


def _written(change: Change) -> list[str | int]:
    written: list[str | int] = []
    for seq, event in enumerate(change.events, change.seq - len(change.events) + 1):
        written += (f"e{seq % EVENTS_KEPT}", event)
    for seat, stamps in change.stamps.items():
        written += (f"s{seat}", stamps)
    for name in _PLAIN_FIELDS:
        if (value := getattr(change, name)) is not None:
            written += (name, value)
    return [*written, "ending", "", "settled", 1] if change.settles else written
