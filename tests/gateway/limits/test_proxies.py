"""A gateway behind a proxy, and a client beside one. Every request here comes from 127.0.0.1."""

import pytest
from websockets.asyncio.client import connect

import ddz_client
from ddz_launcher.ports import free_port


async def sign_up(lobby, *forwarded_for):
    headers = [("X-Forwarded-For", hops) for hops in forwarded_for]
    return await lobby.http.post("/api/players", json={"name": "Ann"}, headers=headers)


@pytest.mark.parametrize("trusted", ["", "192.0.2.1, 10.0.0.0/8"])
async def test_header_from_anyone_but_a_trusted_proxy_is_ignored(open_lobby, trusted):
    lobby = await open_lobby(signups_per_minute=1, trusted_proxies=trusted)
    assert (await sign_up(lobby, "203.0.113.1")).status_code == 201
    refused = await sign_up(lobby, "203.0.113.2")
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert int(refused.headers["Retry-After"]) > 0


async def test_behind_proxies_the_last_hop_that_is_not_one_of_them_counts(open_lobby):
    lobby = await open_lobby(signups_per_minute=1, trusted_proxies="127.0.0.1, 10.0.0.0/8")
    for headers, status in [
        (["203.0.113.1"], 201),
        (["203.0.113.2, 10.1.2.3"], 201),
        (["203.0.113.2:4711"], 429),
        (["::ffff:203.0.113.2"], 429),
        # What the client wrote itself comes first, on the same line or on one of its own.
        (["198.51.100.1, 203.0.113.1, 10.1.2.3"], 429),
        (["198.51.100.2", "203.0.113.1"], 429),
        (["2001:db8:0:1::1"], 201),
        (["2001:db8:0:1::2"], 429),
        (["2001:db8:0:2::1"], 201),
    ]:
        assert (await sign_up(lobby, *headers)).status_code == status, headers


async def test_a_doubled_slash_from_a_proxys_prefix_is_read_as_one(lobby):
    url = lobby.stack.urls[0]
    for path in ("//", "//api/rooms"):
        assert (await lobby.http.get(url + path)).status_code == 200
    async with connect(url.replace("http", "ws") + "//ws", proxy=None) as websocket:
        await (await websocket.ping())


async def test_a_listener_of_both_families_knows_its_ipv4_proxy(open_lobby):
    lobby = await open_lobby(host="::", signups_per_minute=1, trusted_proxies="127.0.0.1")
    for address in ("203.0.113.1", "203.0.113.2"):
        assert (await sign_up(lobby, address)).status_code == 201


async def test_the_python_client_reaches_this_machine_past_the_environments_proxy(
    lobby, monkeypatch
):
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    url = lobby.stack.urls[0].replace("127.0.0.1", "localhost")
    account = await ddz_client.sign_up(url, "Bot")
    async with ddz_client.Client(url, account.token) as client:
        await client.join(lobby.room)


@pytest.mark.parametrize(("per_minute", "third"), [(60, 429), (0, 201)])
async def test_an_address_has_a_daily_limit_of_sign_ups(open_lobby, per_minute, third):
    limits = {"signups_per_minute": per_minute, "signups_per_day": 2}
    lobby = await open_lobby(trusted_proxies="127.0.0.1", **limits)
    replies = [await sign_up(lobby, f"203.0.113.{host}") for host in (1, 1, 1, 2)]
    assert [reply.status_code for reply in replies] == [201, 201, third, 201]
    if per_minute:
        assert replies[2].json()["cause"] == "too_many_signups_today"
        assert 3_600 < int(replies[2].headers["Retry-After"]) <= 86_400
