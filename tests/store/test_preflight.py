"""What a service makes of the Redis that it is given. These servers are the tests' own."""

import asyncio

import pytest
from redis import Redis

from ddz_cli.live import with_store
from ddz_launcher.servers.redis import PrivateRedis
from ddz_runtime.errors import StartupError
from ddz_runtime.process.storage import check_store
from ddz_store import Store
from ddz_store.audit import audit
from ddz_store.connection import connect
from tests.harness.servers import installed_binaries


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with PrivateRedis(installed_binaries(), tmp_path_factory.mktemp("redis")) as server:
        yield server


def url_of_user(server, *rules):
    with Redis.from_url(server.url) as client:
        client.execute_command("ACL SETUSER", "guest", "reset", "on", ">pw", "~*", "+@all", *rules)
    return f"redis://guest:pw@127.0.0.1:{server.port}"


async def refusal_of(url, replicas="auto"):
    async with Store(connect(url), "preflight") as store:
        with pytest.raises(StartupError) as refused:
            await check_store(store, replicas)
    assert "\n" not in str(refused.value)
    return str(refused.value)


async def test_a_service_refuses_data_of_a_newer_format(store, probe):
    await check_store(store)
    probe.stored("format").replace_with_text("99")
    with pytest.raises(StartupError, match="format 99"):
        await check_store(store)


async def test_a_service_that_finds_the_last_format_names_the_command(store, probe):
    probe.stored("format").replace_with_text("1")
    with pytest.raises(StartupError, match="`ddz migrate`"):
        await check_store(store)


async def test_replicas_cannot_be_required_where_wait_is_forbidden(redis):
    assert "refuses WAIT" in await refusal_of(url_of_user(redis, "-wait"), replicas=1)


@pytest.mark.parametrize("credentials", ["", ":hunter2@", "nobody:hunter2@"])
async def test_wrong_password_stops_the_start(redis, credentials):
    refusal = await refusal_of(f"redis://{credentials}127.0.0.1:{redis.port}")
    assert "password in DDZ_REDIS_URL" in refusal
    assert "hunter2" not in refusal


async def test_absent_database_or_a_ban_on_scripts_stops_the_start(redis):
    assert "DB index is out of range" in await refusal_of(redis.url.removesuffix("0") + "99")
    assert "may run scripts" in await refusal_of(url_of_user(redis, "-@scripting"))


async def test_a_port_that_is_not_redis_is_named_as_the_cause():
    def answer_as_http(_reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        opened.append(writer)

    opened = []
    async with await asyncio.start_server(answer_as_http, "127.0.0.1", 0) as server:
        url = f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        assert "is not Redis" in await refusal_of(url)
        for writer in opened:
            writer.close()


def test_a_command_checks_the_url_as_a_service_does(redis, monkeypatch, tmp_path):
    monkeypatch.setattr("ddz_cli.live.configure_logs", lambda *_: None)  # It lasts for the process.
    monkeypatch.setenv("DDZ_REDIS_URL", redis.url.removesuffix("0") + "99")
    with pytest.raises(StartupError, match="no such database"):
        with_store(tmp_path, audit)
