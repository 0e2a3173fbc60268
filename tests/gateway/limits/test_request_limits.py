"""One visitor's requests, however many, leave room for everybody else's."""

import asyncio
import secrets
from collections import Counter
from contextlib import closing, suppress
from unittest.mock import call, patch

import pytest
from sqlalchemy import select
from structlog.testing import capture_logs
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from ddz_gateway.accounts.allowances import Allowances
from ddz_gateway.http import request_limits
from ddz_history.database import Database
from ddz_protocol.internal.errors import Busy
from ddz_runtime.http import peers
from ddz_runtime.http.refusals import Refused
from tests.harness.stage import until

SCHOOL, ELSEWHERE = "203.0.113.1", "203.0.113.2"
KEY = "a key of sixteen characters"


@pytest.fixture
async def limited(open_lobby, monkeypatch):
    """Each caller has five requests, and no more however slowly the test runs."""
    monkeypatch.setattr(request_limits, "Allowances", lambda _, most: Allowances(2**-20, most))
    return await open_lobby(requests_per_second=1, trusted_proxies="127.0.0.1", loadtest_key=KEY)


async def status(lobby, path, address=SCHOOL, method="GET", **headers):
    headers = {"X-Forwarded-For": address} | {k.replace("_", "-"): v for k, v in headers.items()}
    return (await lobby.http.request(method, path, headers=headers)).status_code


async def test_every_route_has_a_limit_for_each_address(limited):
    described = (await limited.get("/openapi.json"))["paths"]
    routes = [(method, path) for path, methods in described.items() for method in methods]
    routes += [("GET", "/"), ("GET", "/openapi.json"), ("GET", "/nowhere")]
    for number, (method, path) in enumerate(routes):
        statuses = [await status(limited, path, f"198.51.100.{number}", method) for _ in range(6)]
        assert statuses.index(429) == 5, path
    refused = await limited.http.get("/", headers={"X-Forwarded-For": "198.51.100.0"})
    assert (refused.json()["cause"], refused.headers["Retry-After"]) == ("too_many_requests", "1")


async def test_an_account_is_counted_by_itself_and_a_made_up_token_is_not(limited):
    first, second = await limited.sign_up(), await limited.sign_up()
    assert [await status(limited, "/api/rooms") for _ in range(6)][-2:] == [200, 429]
    assert await status(limited, "/healthz") == 200
    assert await status(limited, "/api/rooms", X_DDZ_Token=secrets.token_hex()) == 429
    for address in [SCHOOL] * 3 + [ELSEWHERE] * 2:
        assert await status(limited, "/api/rooms", address, X_DDZ_Token=first.token) == 200
    assert await status(limited, "/api/me", ELSEWHERE, X_DDZ_Token=first.token) == 429
    assert await status(limited, "/api/me", Authorization=f"Bearer {second.token}") == 200


async def test_more_accounts_give_an_address_no_more_than_a_pages_pace_for_each(
    open_lobby, monkeypatch
):
    monkeypatch.setattr(request_limits, "Allowances", lambda _, most: Allowances(2**-20, most))
    monkeypatch.setattr(request_limits, "_USUAL_AT_ONCE", 2)
    lobby = await open_lobby(requests_per_second=1, trusted_proxies="127.0.0.1")
    tokens = [(await lobby.sign_up()).token for _ in range(4)]

    async def answered(token, address=SCHOOL):
        asked = [await status(lobby, "/api/rooms", address, X_DDZ_Token=token) for _ in range(5)]
        return asked.count(200)

    assert [await answered(token) for token in tokens[:3]] == [2 + 3, 2 + 2, 2]
    assert await answered(tokens[3], ELSEWHERE) == 5
    assert await status(lobby, "/api/rooms") == 200


async def test_new_sockets_have_an_allowance_apart_from_their_addresss_requests(limited):
    async def open_socket(address=SCHOOL, **headers):
        url = limited.stack.urls[0].replace("http", "ws") + "/ws"
        headers["X-Forwarded-For"] = address
        async with connect(url, additional_headers=headers, proxy=None) as socket:
            await (await socket.ping())

    assert [await status(limited, "/api/rooms") for _ in range(6)][-1] == 429
    for _ in range(5):
        await open_socket()
    with pytest.raises(InvalidStatus, match="429"):
        await open_socket()
    await open_socket(ELSEWHERE)
    await open_socket(**{"X-Loadtest-Key": KEY})


async def test_only_the_right_key_lets_a_load_test_past(limited):
    assert {await status(limited, "/api/rooms", X_Loadtest_Key=KEY) for _ in range(9)} == {200}
    assert 429 in [await status(limited, "/api/rooms", X_Loadtest_Key="guess") for _ in range(6)]


async def test_an_address_that_keeps_being_refused_is_answered_late(limited):
    late = call(*request_limits._LATE_REFUSAL_SECONDS)
    with patch.object(request_limits, "random") as random:
        random.uniform.return_value = 0.1
        for _ in range(5 + 100):
            await status(limited, "/api/features")
        assert late not in random.uniform.mock_calls
        assert await status(limited, "/api/features") == 429
        assert late in random.uniform.mock_calls


@pytest.mark.parametrize(("crowd", "answered"), [(4, 5), (2, 2)])
async def test_a_rest_follows_each_turn_only_in_a_crowd(open_lobby, monkeypatch, crowd, answered):
    monkeypatch.setattr(request_limits, "_CROWD", crowd)
    monkeypatch.setattr(request_limits, "_TURN_SECONDS", 3_600)
    monkeypatch.setattr(request_limits, "_REST_IN_A_CROWD", 10**12)
    monkeypatch.setattr(request_limits, "_WAIT_SECONDS", 0.5)
    lobby = await open_lobby(requests_per_second=1)
    limits, turns = request_limits._Limits(lobby.stack.context), []

    async def ask():
        with suppress(Refused):
            async with limits.turn("caller", SCHOOL):
                turns.append(await asyncio.sleep(0))

    await asyncio.gather(*(ask() for _ in range(5)))
    assert len(turns) == answered


async def test_one_caller_cannot_take_all_the_turns_of_its_address(open_lobby, monkeypatch):
    monkeypatch.setattr(request_limits, "_TURN_SECONDS", 3_600)
    lobby = await open_lobby(requests_per_second=100, trusted_proxies="127.0.0.1")
    neighbour, under_way, may_end = await lobby.sign_up(), [], asyncio.Event()

    async def find_slowly(*arguments, **named):
        under_way.append(arguments)
        await may_end.wait()

    with patch("ddz_store.home.games.find_record", find_slowly):
        flood = asyncio.gather(*(status(lobby, "/api/games/none") for _ in range(20)))
        await until(lambda: len(under_way) == 2)
        assert await status(lobby, "/api/me", X_DDZ_Token=neighbour.token) == 200
        assert await status(lobby, "/api/rooms", ELSEWHERE) == 200
        monkeypatch.setattr(request_limits, "_WAIT_SECONDS", 0.01)
        assert (await status(lobby, "/api/rooms"), len(under_way)) == (429, 2)
        may_end.set()
        assert set(await flood) <= {404, 429}


async def test_bodies_that_never_come_take_no_turn(open_lobby, monkeypatch):
    monkeypatch.setattr(request_limits, "_TURN_SECONDS", 3_600)
    lobby = await open_lobby(requests_per_second=100)
    opened = [await asyncio.open_connection("127.0.0.1", lobby.http.base_url.port) for _ in "abcd"]
    for reader, writer in opened:
        head = b"POST /api/players HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n"
        writer.write(head)
        assert b"100 Continue" in await reader.readline()
    await lobby.get("/api/rooms")
    for _, writer in opened:
        writer.close()


async def test_a_flood_of_unknown_games_leaves_others_reads_answered(
    open_lobby, tmp_path, monkeypatch
):
    """The flood keeps each connection to the database that it gets, until the others have read."""
    monkeypatch.setattr(request_limits, "_TURN_SECONDS", 3_600)
    settings = {"trusted_proxies": "127.0.0.1", "database_url": f"sqlite:///{tmp_path}/games.db"}
    lobby = await open_lobby(requests_per_second=200, **settings)
    player, history = await lobby.sign_up(), lobby.stack.history
    under_way, may_end = [], asyncio.Event()

    async def find_slowly(sql):
        under_way.append(sql)
        await may_end.wait()

    monkeypatch.setattr(history, "find_game", lambda _: history.database.read(find_slowly, 60))

    async def ask_for_an_unknown_game():
        reader, writer = await asyncio.open_connection("127.0.0.1", lobby.http.base_url.port)
        with closing(writer):
            writer.write(f"GET /api/games/x HTTP/1.1\r\nX-Forwarded-For: {SCHOOL}\r\n\r\n".encode())
            return int((await reader.readline()).split()[1])

    flood = asyncio.gather(*(ask_for_an_unknown_game() for _ in range(200)))
    await until(lambda: len(under_way) >= 2)
    paths = ["/api/leaderboard", f"/api/players/{player.id}"] * 10
    assert Counter([await status(lobby, path, ELSEWHERE) for path in paths]) == {200: 20}
    may_end.set()
    assert set(await flood) <= {404, 429}


async def test_a_queue_for_the_database_is_not_an_outage(tmp_path):
    outages, under_way, may_end = [], [], asyncio.Event()
    database = Database(f"sqlite:///{tmp_path}/games.db", "ddz", outages.append)

    async def read_slowly(sql):
        under_way.append(sql)
        await may_end.wait()
        return await sql.scalar(select(1))

    reads = asyncio.gather(*(database.read(read_slowly, 60) for _ in range(8)))
    await until(lambda: len(under_way) == 4)
    with pytest.raises(Busy):
        await database.read(read_slowly, 0.01)
    may_end.set()
    assert (await reads, await database.read(read_slowly, 60), outages) == ([1] * 8, 1, [])
    await database.close()


@pytest.mark.parametrize(("trusted", "warnings"), [("", 1), ("127.0.0.1", 0)])
async def test_the_operator_is_told_once_of_a_proxy_that_is_not_listed(
    open_lobby, monkeypatch, trusted, warnings
):
    monkeypatch.setattr(peers, "_reported", set())
    lobby = await open_lobby(trusted_proxies=trusted)
    with capture_logs() as lines:
        await lobby.get("/api/rooms")
        for address in (SCHOOL, ELSEWHERE):
            await status(lobby, "/api/rooms", address)
    told = [line for line in lines if "127.0.0.1 seems to be a proxy" in line["event"]]
    assert len(told) == warnings
