"""What one address at 1,000 connections does to others, on a private stack on loopback."""

import asyncio
import json
import os
import tempfile
import time
from collections import Counter
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import aclosing, closing, suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

import psutil
import uvloop
from pydantic import SecretStr

from ddz_loadtest.api import Api, ApiError
from ddz_loadtest.private_stack import pids_of, private_stack
from ddz_loadtest.results import Histogram, Tally
from ddz_loadtest.runner import allow_sockets, run_load
from ddz_loadtest.workload import Workload

_CONNECTIONS = 1_000
_SECONDS = 15
_PAUSE_SECONDS = 7  # For the last late refusals, and for the allowances to fill again.
_ACCOUNTS = 50
# The gateway is told to trust loopback as a proxy, so this header makes the flood another address.
_FROM = "Host: ddz\r\nX-Forwarded-For: 203.0.113.9\r\n"
_GUESS = json.dumps({"username": "nobody", "password": "a guess"})
_UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@dataclass
class _Phase:
    # Each connection repeats one of these.
    requests: list[str]
    moves: Histogram = field(default_factory=Histogram)
    gateway_seconds: float = 0
    floods: list[Future[Counter[int]]] = field(default_factory=list)
    reads: list[Future[Counter[bool]]] = field(default_factory=list)


def flood(rounds: int = 1) -> None:
    allow_sockets(2 * _CONNECTIONS)
    spawn = get_context("spawn")
    with tempfile.TemporaryDirectory() as folder:
        database = SecretStr(f"sqlite:///{folder}/games.db")
        tables = Workload(urls=[], tables=100, seconds=0, think_seconds=0.5, ramp_seconds=8)
        settings = {"database_url": database, "trusted_proxies": "127.0.0.1"}
        with (
            private_stack(tables, **settings) as (stack, workload),
            ProcessPoolExecutor(1, spawn, _give_way) as flooder,
            ProcessPoolExecutor(1, spawn) as reader,
        ):
            [url], [gateway] = stack.gateway_urls, map(psutil.Process, pids_of(stack)["gateway"])
            accounts = asyncio.run(_sign_up(url))
            # Their start would otherwise count against the first flood.
            wait([pool.submit(_phases, []) for pool in (flooder, reader)])
            phases = _phases([account["token"] for account in accounts])
            usual, *floods = phases.values()
            schedule = [*floods[:3], usual, *floods[3:], usual] * rounds
            measured, period = 0, _SECONDS + _PAUSE_SECONDS

            def on_second(state: str, _elapsed: int, tally: Tally) -> None:
                nonlocal measured
                if state != "measuring":
                    return
                phase, second = schedule[measured // period], measured % period
                measured += 1
                if second == 0:
                    phase.gateway_seconds -= sum(gateway.cpu_times()[:2])
                    phase.floods.append(flooder.submit(_flood, url, phase.requests))
                    phase.reads.append(reader.submit(_read, url, accounts[0]["id"]))
                elif second <= _SECONDS:
                    phase.moves.add(tally.latency)
                if second == _SECONDS:
                    phase.gateway_seconds += sum(gateway.cpu_times()[:2])

            run_load(replace(workload, seconds=period * len(schedule)), {}, on_second)
    for name, phase in phases.items():
        _report(name, phase, usual.moves.percentile(99))
    if any(one.result().total() < _CONNECTIONS for phase in floods for one in phase.floods):
        raise SystemExit("A flood hardly ran, so the figures mean nothing. Use a quiet machine.")


def _give_way() -> None:
    """A real visitor floods from a machine of their own, so the flooder gives way to all else."""
    os.nice(19)
    # Where Linux shares the cores among sessions, a process's own niceness counts only within one.
    os.setsid()
    with suppress(FileNotFoundError):
        Path("/proc/self/autogroup").write_text("19")


def _phases(tokens: list[str]) -> dict[str, _Phase]:
    def get(path: str, headers: str = "") -> str:
        return f"GET {path} HTTP/1.1\r\n{_FROM}{headers}\r\n"

    my_games = [get("/api/me/games", f"X-DDZ-Token: {token}\r\n") for token in tokens]
    sign_in = f"POST /api/sessions HTTP/1.1\r\n{_FROM}Content-Length: {len(_GUESS)}\r\n\r\n{_GUESS}"
    return {
        "no flood": _Phase([]),
        "unknown games": _Phase([get("/api/games/unknown")]),
        "the page": _Phase([get("/")]),
        "wrong passwords": _Phase([sign_in]),
        "new sockets": _Phase([get("/ws", _UPGRADE)]),
        "my games": _Phase(my_games[:1]),
        f"my games, {_ACCOUNTS} accounts": _Phase(my_games),
    }


def _report(name: str, phase: _Phase, usual_p99: float) -> None:
    seconds = _SECONDS * len(phase.floods)
    statuses = sum((future.result() for future in phase.floods), Counter[int]())
    reads = sum((future.result() for future in phase.reads), Counter[bool]())
    answers = ", ".join(f"{n / seconds:,.0f}/s {status}" for status, n in sorted(statuses.items()))
    p99 = phase.moves.percentile(99)
    print(
        f"{name:<22} moves' p99 {p99:6.1f} ms, {p99 / usual_p99:.2f}x; "
        f"others' reads answered {reads[True]}/{reads.total()}; "
        f"gateway {phase.gateway_seconds / seconds:.0%} of a core; {answers}"
    )


async def _sign_up(url: str) -> list[dict[str, str]]:
    async with aclosing(Api(url, None)) as api:
        return [await api.sign_up("Visitor") for _ in range(_ACCOUNTS)]


def _read(url: str, player: str) -> Counter[bool]:
    """Whether each read of the leaderboard or a profile was answered."""
    answered: Counter[bool] = Counter()

    async def read() -> None:
        paths, end = cycle(["/api/leaderboard", f"/api/players/{player}"]), time.time() + _SECONDS
        async with aclosing(Api(url, None)) as api:
            while time.time() < end:
                try:
                    answered[bool(await api.get(next(paths)))] += 1
                except ApiError:
                    answered[False] += 1
                await asyncio.sleep(0.2)

    asyncio.run(read())
    return answered


def _flood(url: str, requests: list[str]) -> Counter[int]:
    """Each connection asks again as soon as it is answered, and reconnects if it has to."""
    statuses: Counter[int] = Counter()

    async def keep_asking(request: bytes) -> None:
        while True:
            with suppress(OSError, EOFError):
                await ask_until_closed(request)

    async def ask_until_closed(request: bytes) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
        with closing(writer):
            while True:
                writer.write(request)
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                statuses[int(head.split()[1])] += 1
                if b"content-length:" not in head:
                    return
                await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))

    async def for_a_while() -> None:
        each = zip(cycle(requests), range(_CONNECTIONS))
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS):
                await asyncio.gather(*(keep_asking(request.encode()) for request, _ in each))

    uvloop.run(for_a_while())
    return statuses
