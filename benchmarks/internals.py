"""What each use of uvicorn's and picows's internals buys, beside the public way, on loopback."""

import asyncio
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import get_context
from typing import Any

import psutil
import uvicorn
import uvloop
from picows import WSFrame, WSListener, WSMsgType, WSTransport
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ddz_loadtest.game_socket import GameSocket
from ddz_loadtest.runner import allow_sockets
from ddz_runtime.http.handover import Handover
from ddz_runtime.http.listener import Listener

_IDLE_SECONDS = 30
_HEADS, _HEAD_BYTES = 100, 1_000_000
_SOCKETS, _FRAMES_EACH = 2_000, 50


def compare_with_public_ways() -> None:
    allow_sockets(_SOCKETS)
    for name, serve in (("public options only", _serve_publicly), ("ddz", _serve_as_ddz)):
        with _server(serve) as (process, port):
            print(f"{name}: {_idle(process)}; {uvloop.run(_echoes(process, port))}")
        with _server(serve) as (process, port):
            print(f"  {_unfinished_heads(process, port)}")


async def _echo_app(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await Response()(scope, receive, send)
        return
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": message["text"]})


class _Echo(WSListener):
    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        transport.send(WSMsgType.TEXT, frame.get_payload_as_bytes().decode())


def _serve_publicly(bound: socket.socket) -> None:
    options: dict[str, Any] = {"ws": "websockets-sansio", "ws_per_message_deflate": False}
    config = uvicorn.Config(_echo_app, lifespan="off", log_level="error", backlog=4096, **options)
    uvicorn.Server(config).run([bound])


def _serve_as_ddz(bound: socket.socket) -> None:
    async def serve() -> None:
        handover = partial(Handover, lambda _: _Echo(), 4096)
        await Listener(_echo_app, bound, handover, lambda _: True).listen()

    uvloop.run(serve())


@contextmanager
def _server(serve: Callable[[socket.socket], None]) -> Iterator[tuple[psutil.Process, int]]:
    with socket.create_server(("127.0.0.1", 0)) as bound:
        child = get_context("spawn").Process(target=serve, args=(bound,))
        child.start()
        try:
            with socket.create_connection(bound.getsockname(), timeout=60) as first:
                first.sendall(b"GET / HTTP/1.1\r\nHost: ddz\r\n\r\n")
                first.recv(1024)
            yield psutil.Process(child.pid), bound.getsockname()[1]
        finally:
            child.kill()


def _cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def _idle(process: psutil.Process) -> str:
    wakes, cpu = process.num_ctx_switches().voluntary, _cpu_seconds(process)
    time.sleep(_IDLE_SECONDS)
    wakes, cpu = process.num_ctx_switches().voluntary - wakes, _cpu_seconds(process) - cpu
    return (
        f"idle, {wakes / _IDLE_SECONDS:.0f} wakes and {cpu / _IDLE_SECONDS * 1e3:.1f} ms a second"
    )


def _unfinished_heads(process: psutil.Process, port: int) -> str:
    before = process.memory_info().rss
    with ExitStack() as opened:
        for _ in range(_HEADS):
            connection = opened.enter_context(socket.create_connection(("127.0.0.1", port), 30))
            with suppress(ConnectionError):
                connection.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"x" * _HEAD_BYTES)
        time.sleep(1)
        grown = process.memory_info().rss - before
    return f"{_HEADS} unfinished requests of {_HEAD_BYTES:,} bytes hold {grown / 1e6:.0f} MB"


async def _echoes(process: psutil.Process, port: int) -> str:
    before, echoes = process.memory_info().rss, asyncio.Queue[object]()
    sockets = [GameSocket(f"http://127.0.0.1:{port}", echoes.put_nowait) for _ in range(_SOCKETS)]
    for one in sockets:
        await one.open()
    memory, cpu = process.memory_info().rss - before, _cpu_seconds(process)
    for turn in range(_FRAMES_EACH):
        for one in sockets:
            one.send({"type": "pass", "turn": turn})
        for _ in sockets:
            await asyncio.wait_for(echoes.get(), 30)
    each = (_cpu_seconds(process) - cpu) / (_SOCKETS * _FRAMES_EACH)
    for one in sockets:
        one.cut()
    return f"a socket takes {memory / _SOCKETS / 1e3:.0f} KB, and an echo {each * 1e6:.1f} µs"
