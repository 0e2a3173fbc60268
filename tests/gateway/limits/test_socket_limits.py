"""Each limit refuses the one socket that passes it, and the others go on."""

import asyncio
import gc
import json
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from ddz_client import socket_url
from ddz_gateway.sockets.connection import Connection
from ddz_gateway.sockets.session import Session
from ddz_gateway.sockets.websocket import WebSocket
from ddz_runtime.http.handover import Handover
from tests.harness.checked_socket import WAIT_S


async def bare_socket(lobby, account, **options):
    """A welcomed socket that reads only when the test does."""
    websocket = await connect(socket_url(lobby.stack.urls[0]), proxy=None, **options)
    await websocket.send(json.dumps({"type": "hello", "token": account.token}))
    assert json.loads(await websocket.recv())["type"] == "welcome"
    return websocket


async def close_code(websocket):
    await asyncio.wait_for(websocket.wait_closed(), WAIT_S)
    return websocket.close_code


async def test_socket_that_says_nothing_is_closed_and_one_that_said_hello_is_not(open_lobby):
    lobby = await open_lobby(hello_seconds=0.5)
    player = await lobby.connect()
    silent = await lobby.open()
    assert await silent.close_code() == 1008
    assert silent.all("error", code="unauthorized")
    await player.do("ping")


async def test_full_gateway_says_1013_until_a_socket_closes(open_lobby):
    lobby = await open_lobby(max_sockets=2)
    staying, leaving = await lobby.connect(), await lobby.connect()
    assert await (await lobby.open()).close_code() == 1013
    await staying.do("ping")
    await leaving.close()
    await lobby.connect()


async def test_player_who_stops_reading_is_dropped_and_the_table_goes_on(lobby):
    game = await lobby.new_game()
    stalling = game.after(game.mover)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
    narrow.connect(("127.0.0.1", lobby.http.base_url.port))
    stalled = await bare_socket(lobby, stalling.account, sock=narrow, max_queue=None)
    stalled.transport.pause_reading()

    async with asyncio.timeout(WAIT_S):
        while not game.mover.all("seat", seat=stalling.table.seat, online=False):
            for _ in range(100):
                await stalled.send(json.dumps({"type": "ping", "id": "x" * 64}))
            await game.mover.do("ping")
    stalled.transport.resume_reading()
    assert await close_code(stalled) == 1013
    await game.mover.do("bid", **game.mover.this_turn(), amount=0)


async def test_flood_of_requests_is_refused_and_then_shut_out(open_lobby):
    lobby = await open_lobby(frames_per_second=1)
    other, flooding = await lobby.connect(), await lobby.connect()
    for _ in range(300):
        await flooding.send({"type": "ping"})
    assert await flooding.close_code() == 1008
    assert len(flooding.all("error", code="rate_limited")) >= 100
    await other.do("ping")


async def test_good_frame_ends_a_run_of_bad_ones(lobby):
    player = await lobby.connect()
    for _ in range(2):
        for _ in range(99):
            await player.send("rubbish")
        await player.do("ping")


@pytest.mark.parametrize("opcode", [Opcode.PING, Opcode.PONG, Opcode.CONT])
async def test_flood_of_pings_or_empty_fragments_is_shut_out(lobby, opcode):
    other = await lobby.connect()
    flooding = await bare_socket(lobby, await lobby.sign_up())
    start = Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True)
    repeated = Frame(opcode, b"", fin=opcode is not Opcode.CONT).serialize(mask=True)
    flooding.transport.write(start + repeated * 5000)
    assert await close_code(flooding) == 1008
    await other.do("ping")


async def test_request_in_fragments_is_read_and_a_ping_is_answered(lobby):
    async with await bare_socket(lobby, await lobby.sign_up()) as websocket:
        await (await websocket.ping())
        await websocket.send(list('{"type": "ping", "id": "a"}'))
        assert json.loads(await websocket.recv()) == {"type": "ok", "re": "a"}


@pytest.mark.parametrize("piece", [1, 3, 1000])
async def test_frames_are_read_however_the_network_cuts_them(lobby, piece):
    async with await bare_socket(lobby, await lobby.sign_up()) as websocket:
        # Sizes on both sides of the longer header, with a ping and a fragmented message between.
        pings = [json.dumps({"type": "ping", "id": str(n), "x": "y" * n}) for n in (0, 88, 89, 300)]
        frames = [Frame(Opcode.TEXT, ping.encode()) for ping in pings]
        frames[1:2] = [
            Frame(Opcode.TEXT, pings[1][:9].encode(), fin=False),
            Frame(Opcode.PING, b""),
            Frame(Opcode.CONT, pings[1][9:].encode()),
        ]
        data = b"".join(frame.serialize(mask=True) for frame in frames)
        for start in range(0, len(data), piece):
            websocket.transport.write(data[start : start + piece])
            await asyncio.sleep(0)
        answers = [json.loads(await websocket.recv())["re"] for _ in pings]
        assert answers == ["0", "88", "89", "300"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (Frame(Opcode.TEXT, b"{}").serialize(mask=False), 1002),
        (Frame(Opcode.TEXT, b"\xff").serialize(mask=True), 1007),
        (b"\x81\xff" + (2**40).to_bytes(8), 1009),
        (
            Frame(Opcode.TEXT, b"{", fin=False).serialize(mask=True)
            + Frame(Opcode.TEXT, b"{}").serialize(mask=True),
            1002,
        ),
        (Frame(Opcode.CONT, b"{}").serialize(mask=True), 1002),
        (b"\xc1" + Frame(Opcode.TEXT, b"{}").serialize(mask=True)[1:], 1002),
        (
            Frame(Opcode.TEXT, b" " * 4000, fin=False).serialize(mask=True)
            + Frame(Opcode.CONT, b" " * 97).serialize(mask=True),
            1009,
        ),
        (Frame(Opcode.TEXT, b" " * 5_000_000).serialize(mask=True), 1009),
    ],
    ids=[
        "unmasked",
        "not UTF-8",
        "huge",
        "inside a fragmented message",
        "continues nothing",
        "reserved bit",
        "too large in fragments",
        "still being sent",
    ],
)
async def test_a_frame_that_breaks_the_websocket_protocol_closes_the_socket(lobby, data, code):
    websocket = await bare_socket(lobby, await lobby.sign_up())
    websocket.transport.write(data)
    assert await close_code(websocket) == code


async def test_only_a_handshake_for_ws_is_accepted_even_with_large_cookies(lobby):
    url = socket_url(lobby.stack.urls[0])
    cookies = [("Cookie", "x" * 7000)] * 4
    async with connect(f"{url}?v=1", proxy=None, additional_headers=cookies) as websocket:
        await (await websocket.ping())
    assert websocket.close_code == 1000
    with pytest.raises(InvalidStatus, match="404"):
        await connect(f"{url}x", proxy=None)


async def test_a_silent_socket_is_pinged_and_dropped_unless_it_answers(lobby, monkeypatch):
    monkeypatch.setattr("ddz_gateway.sockets.websocket._KEEPALIVE_SECONDS", 0.3)
    answering = await lobby.connect()
    silent = await bare_socket(lobby, await lobby.sign_up())
    silent.protocol.send_frame = lambda frame: None  # Not even a pong.
    assert await close_code(silent) == 1006
    await answering.do("ping")


async def test_a_closed_socket_is_freed_without_the_garbage_collector(lobby):
    def held():
        kinds = (WebSocket, Handover, Connection, Session)
        return [type(thing) for thing in gc.get_objects() if type(thing) in kinds]

    gc.collect()
    before = held()
    gc.disable()
    try:
        game = await lobby.new_game()
        await game.bid_top()
        leaving, broken, flooding = game.seats
        await leaving.close()
        await broken.send("x" * 5000)
        for _ in range(100):
            await flooding.send("rubbish")
        assert [await broken.close_code(), await flooding.close_code()] == [1009, 1008]
        async with asyncio.timeout(WAIT_S):
            while held() != before:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    finally:
        gc.enable()


async def test_json_is_read_to_a_depth_of_200_and_no_deeper(lobby):
    def nested(fields, depth):
        return f'{{{fields}, "extra": {"[" * (depth - 1)}0{"]" * (depth - 1)}}}'

    player = await lobby.connect()
    for depth, answer, status in [(200, "ok", 201), (201, "error", 422), (2000, "error", 422)]:
        since = len(player.frames)
        await player.send(nested('"type": "ping"', depth))
        assert (await player.until(lambda since=since: player.frames[since:]))[0]["type"] == answer
        response = await lobby.http.post("/api/players", content=nested('"name": "Ann"', depth))
        assert response.status_code == status
