"""Connections that never get as far as a route."""

import asyncio
import re
from collections import Counter
from contextlib import ExitStack, closing, suppress

import pytest

from ddz_runtime.http import bounded_http
from tests.harness.checked_socket import WAIT_S

REQUEST = b"GET /healthz HTTP/1.1\r\nHost: ddz\r\n"


async def reply_until_closed(lobby, sent):
    reader, writer = await asyncio.open_connection("127.0.0.1", lobby.http.base_url.port)
    reply = b""
    with closing(writer), suppress(ConnectionResetError):
        writer.write(sent)
        async with asyncio.timeout(WAIT_S / 2):
            while chunk := await reader.read(65536):
                reply += chunk
    return reply


async def test_unfinished_requests_are_dropped_and_a_websocket_is_not(lobby, monkeypatch):
    account = await lobby.sign_up()
    monkeypatch.setattr("ddz_runtime.http.bounded_http.EXCHANGE_SECONDS", 0.5)
    player = await lobby.connect(account)
    silent, unfinished = await asyncio.gather(
        reply_until_closed(lobby, b""), reply_until_closed(lobby, REQUEST)
    )
    assert silent == unfinished == b""
    await player.do("ping")


@pytest.mark.parametrize(("size", "status"), [(32_000, b"200"), (40_000, b"431")])
async def test_headers_are_limited_in_size(lobby, size, status):
    request = REQUEST + b"Connection: close\r\nCookie: " + b"x" * size + b"\r\n\r\n"
    assert (await reply_until_closed(lobby, request)).split()[1] == status


async def test_large_body_is_not_taken_for_large_headers(lobby):
    assert (await lobby.http.post("/api/players", content=b" " * 50_000)).status_code == 413


async def test_requests_cannot_pile_up_on_one_connection(lobby):
    def pipelined(count):
        return (REQUEST + b"\r\n") * (count - 1) + REQUEST + b"Connection: close\r\n\r\n"

    assert (await reply_until_closed(lobby, pipelined(10))).count(b"200 OK") == 10
    assert (await reply_until_closed(lobby, pipelined(500))).count(b"200 OK") < 500


async def test_a_wrong_method_is_told_which_are_allowed(lobby):
    response = await lobby.http.post("/api/rooms")
    assert (response.status_code, response.headers["Allow"]) == (405, "GET, HEAD")


async def test_head_is_answered_as_get_without_the_body(lobby):
    for path in ("/healthz", "/api/rooms", "/openapi.json", "/", "/api/me"):
        got, head = await lobby.http.get(path), await lobby.http.head(path)
        assert (head.status_code, head.content) == (got.status_code, b"")
        assert head.headers["Content-Length"] == got.headers["Content-Length"]


@pytest.mark.parametrize(
    "body",
    [
        b'Content-Length: 12\r\n\r\n{"name":"A"}',
        b'Transfer-Encoding: chunked\r\n\r\nc\r\n{"name":"A"}\r\n0\r\n\r\n',
    ],
    ids=["whole", "chunked"],
)
async def test_an_offer_of_http_2_is_declined_and_the_request_is_served(lobby, body):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMA\r\n"
    sign_up = b"POST /api/players HTTP/1.1\r\nHost: ddz\r\n" + offer + body
    reply = await reply_until_closed(lobby, sign_up * 2 + REQUEST + b"Connection: close\r\n\r\n")
    assert re.findall(rb"HTTP/1.1 (\d+)", reply) == [b"201", b"201", b"200"]


async def test_an_idle_connection_outlasts_a_slow_one_until_too_many_are_idle(lobby, monkeypatch):
    async def ask(reader, writer):
        writer.write(REQUEST + b"\r\n")
        await reader.readuntil(b"\r\n\r\nok")

    address = "127.0.0.1", lobby.http.base_url.port
    reader, writer = await asyncio.open_connection(*address)
    with closing(writer):
        await ask(reader, writer)
        [served] = bounded_http._idle
        assert served.timeout_keep_alive > 600
        assert served._cutoff.when() > asyncio.get_running_loop().time() + 600
        await ask(reader, writer)
        monkeypatch.setattr(bounded_http, "MAX_IDLE", 1)
        await lobby.get("/api/rooms")
        assert await reader.read() == b""

    monkeypatch.setattr(bounded_http, "EXCHANGE_SECONDS", 0.1)
    reader, writer = await asyncio.open_connection(*address)
    with closing(writer):
        await ask(reader, writer)
        writer.write(REQUEST)
        assert await asyncio.wait_for(reader.read(), WAIT_S / 2) == b""


async def test_a_crowd_of_requests_is_parsed_over_many_rounds_of_the_loop(lobby, monkeypatch):
    parsed_in, rounds = [], 0
    parse = bounded_http.BoundedHttp._parse
    monkeypatch.setattr(
        bounded_http.BoundedHttp, "_parse", lambda *given: (parsed_in.append(rounds), parse(*given))
    )
    address = "127.0.0.1", lobby.http.base_url.port
    with ExitStack() as opened:
        crowd = [await asyncio.open_connection(*address) for _ in range(40)]
        for _, writer in crowd:
            opened.enter_context(closing(writer)).write(REQUEST + b"\r\n")
        replies = asyncio.gather(*(reader.readline() for reader, _ in crowd))
        async with asyncio.timeout(WAIT_S):
            while not replies.done():
                rounds += 1
                await asyncio.sleep(0)
    assert all(b"200" in reply for reply in replies.result())
    assert max(Counter(parsed_in).values()) < 10


async def test_a_response_says_its_date(lobby):
    assert (await lobby.http.get("/healthz")).headers["Date"].endswith(" GMT")
