"""How the whole deployment is, and what is wrong with it."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from msgspec.json import decode
from pydantic import BaseModel

from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE
from ddz_runtime.process.pulse import Pulse
from ddz_runtime.process.service import Context
from ddz_store.home.history import archive
from ddz_store.home.support import notices, pulses

_NEEDED_FOR_PLAY = ("gateway", "matchmaking", "table", "timer", "bot")
_DATABASE_SECONDS = 2
_SLOW_MOVE_MS = 500
_LONG_BACKLOG_MS = 60_000
_OLD_BACKUP_MS = 2 * 86_400_000

# `unused` where the deployment has no such server, and `unknown` where no process has told.
ServerState = Literal["up", "away", "unused", "unknown"]
ProblemCode = Literal[
    "service_gone",
    "service_unready",
    "broker_away",
    "database_away",
    "redis_nearly_full",
    "outage",
    "slow_moves",
    "backlog",
    "dead_letters",
    "draining",
    "no_backup",
    "nothing_is_saved",
]


class Problem(BaseModel):
    code: ProblemCode
    service: str | None = None


class Process(BaseModel):
    process: str
    release: str
    ready: bool


class ServiceState(BaseModel):
    name: str
    processes: list[Process]


class MoveLatency(BaseModel):
    """Of the last minute: half of the moves, and all but one in 100, took at most this long."""

    median_ms: float
    p99_ms: float


class Health(BaseModel):
    problems: list[Problem]
    services: list[ServiceState]
    broker: ServerState
    database: ServerState
    redis_bytes: int
    redis_fullness: float
    move_latency: MoveLatency | None
    unarchived: int | None
    dead_letters: int
    last_backup_at: int | None


async def assess(context: Context) -> Health:
    store = context.store
    heard = await _latest_pulses(context)
    redis, backlog = await store.condition(), await archive.measure_backlog(store)
    names = [*_NEEDED_FOR_PLAY, *(["archive"] if context.history else [])]
    health = Health(
        problems=[],
        services=[ServiceState(name=name, processes=_processes(name, heard)) for name in names],
        broker="unused" if context.nothing_is_saved else _broker_state(heard),
        database=await _database_state(context),
        redis_bytes=redis.used_memory,
        redis_fullness=redis.fullness,
        move_latency=_move_latency(heard),
        unarchived=backlog.games if context.history else None,
        dead_letters=max((pulse.dead_letters for pulse in heard), default=0),
        last_backup_at=await pulses.find_last_backup(store),
    )
    backup_age_ms = time.time() * 1000 - (health.last_backup_at or 0)
    is_wrong: dict[ProblemCode, object] = {
        "broker_away": health.broker == "away",
        "database_away": health.database == "away",
        "redis_nearly_full": redis.is_nearly_full,
        "outage": any(pulse.outage for pulse in heard),
        "slow_moves": health.move_latency and health.move_latency.p99_ms > _SLOW_MOVE_MS,
        "backlog": health.database == "up" and backlog.oldest_age_ms > _LONG_BACKLOG_MS,
        "dead_letters": health.dead_letters,
        "draining": (await notices.read(store)).draining,
        "no_backup": backup_age_ms > _OLD_BACKUP_MS and not context.nothing_is_saved,
        "nothing_is_saved": context.nothing_is_saved,
    }
    others = [Problem(code=code) for code, is_so in is_wrong.items() if is_so]
    health.problems = [*_problems_of_services(health), *others]
    return health


def _problems_of_services(health: Health) -> Iterator[Problem]:
    for service in health.services:
        server = health.database if service.name == "archive" else health.broker
        if not service.processes:
            yield Problem(code="service_gone", service=service.name)
        # A server that is away is told of once, and not again for each service that waits for it.
        elif server != "away" and not any(one.ready for one in service.processes):
            yield Problem(code="service_unready", service=service.name)


async def _latest_pulses(context: Context) -> list[Pulse]:
    by_process = {}
    for text in await pulses.list_recent(context.store):
        with suppress(*UNREADABLE):  # A later release's may differ.
            pulse = decode(text, type=Pulse)
            by_process[pulse.process] = pulse
    return [by_process[process] for process in sorted(by_process)]


def _processes(service: str, heard: Sequence[Pulse]) -> list[Process]:
    return [
        Process(process=pulse.process, release=pulse.release, ready=pulse.services[service])
        for pulse in heard
        if service in pulse.services
    ]


def _broker_state(heard: Sequence[Pulse]) -> ServerState:
    told = [pulse.has_broker for pulse in heard if pulse.has_broker is not None]
    return "up" if any(told) else "away" if told else "unknown"


async def _database_state(context: Context) -> ServerState:
    if context.history is None:
        return "unused"
    try:
        async with asyncio.timeout(_DATABASE_SECONDS):
            await context.history.list_days(range(1))
    except (Unavailable, TimeoutError):
        return "away"
    return "up"


def _move_latency(heard: Sequence[Pulse]) -> MoveLatency | None:
    within: Counter[float] = Counter()
    for pulse in heard:
        within.update({float(seconds): round(count) for seconds, count in pulse.moves.items()})
    if not (moves := max(within.values(), default=0)):
        return None
    # The last bound is infinite, which JSON cannot say.
    *bounds, _ = sorted(within)

    def bound_ms(share: float) -> float:
        return 1000 * next((one for one in bounds if within[one] >= share * moves), bounds[-1])

    return MoveLatency(median_ms=bound_ms(0.5), p99_ms=bound_ms(0.99))
