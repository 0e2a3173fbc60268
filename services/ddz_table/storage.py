"""Loads a batch's tables in one call to Redis, and commits them in one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ddz_protocol.commands import AskTable, Look, MoveForSeat, Wake, request_key
from ddz_protocol.records import GameRecord
from ddz_runtime.settings import Settings
from ddz_runtime.stamps import StampOutcome, Verdict
from ddz_runtime.store import Row, Store
from ddz_table.state import Millis
from ddz_table.timing import Instant

_DAY_MS = 86_400_000


@dataclass(slots=True)
class Work:
    """A batch's commands for one table."""

    table: str
    asks: list[AskTable] = field(default_factory=list)
    others: list[Look | Wake | MoveForSeat] = field(default_factory=list)
    # Set when its commit has failed, so that the next attempt calls the game off.
    must_abort: bool = False


class Judged(NamedTuple):
    """A command with what `judge_stamp` said of it."""

    ask: AskTable
    key: str
    verdict: Verdict
    outcome: str
    latest_counter: str


class Stored(NamedTuple):
    """A table as loaded. One that does not exist has an empty version and no players."""

    version: str
    seq: int
    room: str
    players: list[str]
    routes: list[str]
    state: str
    settled: bool
    # By seat, until the table is dealt.
    names: list[str | None]
    judged: list[Judged]


@dataclass(slots=True)
class Change:
    table: str
    version: str
    seq: int
    outcomes: list[tuple[Judged, StampOutcome]] = field(default_factory=list)
    state: str = ""  # Empty where it stays as it is.
    events: list[str] = field(default_factory=list)
    due: Millis | None = None
    record: GameRecord | None = None
    # Whether the commit should return the table's recent events, to be published once more.
    resend: bool = False


class Committed(NamedTuple):
    recent_events: list[str]


class Failed(NamedTuple):
    error: str


class Storage:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._load = store.script("ddz_table", "load")
        self._commit = store.script("ddz_table", "commit")
        self._retention = (round(settings.keep_games_days * _DAY_MS), settings.keep_games_count)

    async def load(self, batch: list[Work]) -> tuple[Instant, list[Stored | Failed]]:
        keys = [[request_key(ask.request) for ask in work.asks] for work in batch]
        rows = [
            (work.table, ";".join(map(_stamp, work.asks, work_keys)))
            for work, work_keys in zip(batch, keys, strict=True)
        ]
        now, healthy_since, replies = await self._load(rows=rows)
        return Instant(now, healthy_since), list(map(_stored, batch, keys, replies))

    async def commit(self, changes: list[Change]) -> list[Committed | Failed | None]:
        """None stands for a conflict: nothing was written, and the work must be done again."""
        replies = await self._commit(*self._retention, rows=[_row(change) for change in changes])
        return [
            Failed(reply) if isinstance(reply, str) else Committed(reply[1:]) if reply else None
            for reply in replies
        ]


def _stamp(ask: AskTable, key: str) -> str:
    return f"{ask.player} {ask.epoch} {ask.counter} {key}"


def _stored(work: Work, keys: list[str], reply: str | list[str]) -> Stored | Failed:
    if isinstance(reply, str):
        return Failed(reply)
    version, seq, room, players, routes, state, settled, *rest = reply
    judged = [
        Judged(ask, key, *rest[3 * index : 3 * index + 3])  # type: ignore[arg-type]
        for index, (ask, key) in enumerate(zip(work.asks, keys, strict=True))
    ]
    names = [name or None for name in rest[3 * len(keys) :]]
    return Stored(
        version,
        int(seq),
        room,
        players.split(","),
        routes.split(","),
        state,
        bool(settled),
        names,
        judged,
    )


def _row(change: Change) -> Row:
    outcomes = ";".join(
        f"{_stamp(judged.ask, judged.key)} {judged.latest_counter} {outcome}"
        for judged, outcome in change.outcomes
    )
    record = change.record
    return (
        change.table,
        change.version,
        outcomes,
        change.state,
        change.seq,
        "\n".join(change.events),
        "" if change.due is None else change.due,
        record.model_dump_json() if record else "",
        ",".join(map(str, record.deltas)) if record else "",
        "1" if change.resend else "",
    )
