"""The generator's HTTP client, against a server that answers from a script."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest
import uvloop

from ddz_loadtest.web import Web, WebError

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n[]"
CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n[\r\n2\r\n7]\r\n0\r\n\r\n"
REFUSED = b'HTTP/1.1 429 No\r\nContent-Length: 15\r\n\r\n{"code":"slow"}'


@asynccontextmanager
async def answering(*connections):
    """Each connection gives its replies in turn, and then closes."""
    scripts = iter(connections)

    async def serve(reader, writer):
        with closing(writer):
            for reply in next(scripts):
                await reader.readuntil(b"\r\n\r\n")
                writer.write(reply)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        with closing(Web(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", None)) as web:
            yield web


async def test_a_connection_is_kept_and_replaced_once_the_server_has_closed_it():
    async with answering([OK, CHUNKED], [OK]) as web:
        assert [await web.get("/") for _ in range(3)] == [[], [7], []]


def test_a_connection_that_was_reset_is_replaced_on_the_generators_own_event_loop():
    async def two_calls():
        async with answering([OK], [CHUNKED]) as web:
            await web.get("/")
            [(_, writer)] = web._idle
            writer.transport.abort()
            await writer.wait_closed()
            return await web.get("/")

    assert uvloop.run(two_calls()) == [7]


@pytest.mark.parametrize(
    ("reply", "code"),
    [(REFUSED, "slow"), (OK[:-1], "unreachable"), (b"SSH-2.0\r\n", "unreachable")],
    ids=["refused", "cut short", "not HTTP"],
)
async def test_a_bad_reply_is_an_error_with_a_code(reply, code):
    async with answering([reply], [reply]) as web:
        with pytest.raises(WebError) as raised:
            await web.get("/")
    assert raised.value.code == code
