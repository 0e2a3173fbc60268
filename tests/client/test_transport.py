"""Proxies, passwords and lost connections, against scripted servers on loopback."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from ddz_client import Client, DdzError, Patience, delete_account, fetch_me, fetch_rooms
from ddz_client.proxies import proxy_for

BRIEF = Patience(first_retry_s=0.001, longest_retry_s=0.001)


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@asynccontextmanager
async def answering(reply):
    """Yields its host and port, and a queue of the requests' heads."""
    heads = asyncio.Queue()

    async def serve(reader, writer):
        with closing(writer):
            heads.put_nowait((await reader.readuntil(b"\r\n\r\n")).decode())
            writer.write(reply)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", heads


async def second_try_to_connect(url, heads):
    """The head of that try, which shows that the first did not end the client."""
    connecting = asyncio.create_task(Client(url, "token", patience=BRIEF).__aenter__())
    try:
        async with asyncio.timeout(10):
            return [await heads.get(), await heads.get()][1]
    finally:
        connecting.cancel()
        await asyncio.wait([connecting])


async def test_a_call_whose_connection_is_lost_is_not_made_again():
    async with answering(b"") as (host, heads):
        with pytest.raises(DdzError, match="unavailable"):
            await delete_account(f"http://{host}", "token")
        assert heads.qsize() == 1


async def test_a_password_in_the_url_reaches_the_proxy_in_front_beside_the_token():
    async with answering(b"") as (host, heads):
        url, basic = f"http://club:p%40ss@{host}", "Authorization: Basic Y2x1YjpwQHNz"
        with pytest.raises(DdzError):
            await fetch_me(url, "secret")
        head = await heads.get()
        assert basic in head
        assert "X-DDZ-Token: secret" in head
        assert basic in await second_try_to_connect(url, heads)


async def test_calls_and_sockets_go_through_the_environments_proxy(monkeypatch):
    async with answering(b"HTTP/1.1 502 No\r\nContent-Length: 0\r\n\r\n") as (host, heads):
        monkeypatch.setenv("http_proxy", host)
        with pytest.raises(DdzError, match="unavailable"):
            await fetch_rooms("http://ddz.test")
        assert (await heads.get()).startswith("GET http://ddz.test/api/rooms ")
        head = await second_try_to_connect("http://ddz.test", heads)
        assert head.startswith("CONNECT ddz.test:80 ")


def test_the_proxy_follows_the_scheme_and_spares_what_is_listed(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://proxy.test:3128")
    monkeypatch.setenv("no_proxy", ".club.test")
    assert proxy_for("https://ddz.test") == "http://proxy.test:3128"
    for url in ("http://ddz.test", "https://a:b@ddz.club.test:8443", "https://[::1]"):
        assert proxy_for(url) is None
