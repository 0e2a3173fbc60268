"""A Redis that could lose data is refused, and its replicas are waited for, with no option set."""

import asyncio
from contextlib import asynccontextmanager

import httpx
import pytest
from structlog.testing import capture_logs

from ddz_launcher.ports import free_port
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError
from ddz_runtime.process.lifecycle import Host
from ddz_runtime.process.service import Context
from ddz_runtime.process.storage import open_store
from ddz_store import health, safety
from ddz_store.condition import _lags_of_replicas
from tests.harness.machines.replicated_redis import (
    RedisNode,
    ReplicatedRedis,
    SentinelRedis,
    eventually,
)
from tests.harness.redis_cluster import private_cluster
from tests.store.test_preflight import url_of_user

SAFE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("ddz_store.connection._CONDITION_SECONDS", 0)
    monkeypatch.setattr("ddz_runtime.process.redis_guard._CHECK_SECONDS", 0.02)


@pytest.fixture(scope="module")
def lone_node(tmp_path_factory):
    with RedisNode(tmp_path_factory.mktemp("lone"), "secret", relayed=False) as node:
        yield node


@pytest.fixture
async def redis(lone_node):
    for setting in SAFE.items():
        lone_node.client.config_set(*setting)
    await eventually(lambda: lone_node.client.execute_command("WAITAOF", 1, 0, 50)[0])
    return lone_node


def opened(url, **settings):
    return open_store(url, Settings(**settings))


@asynccontextmanager
async def started(url, **given):
    """A process with no service in it. Gives the URL of its `/readyz`."""
    settings = Settings(ops_port=free_port(), **given)
    host = Host(Context(settings, load_rooms(None), open_store(url, settings), MemoryBus()), [])
    ready = asyncio.get_running_loop().create_future()
    running = asyncio.create_task(host.run(lambda: ready.set_result(None)))
    try:
        done, _ = await asyncio.wait([ready, running], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        yield f"http://127.0.0.1:{settings.ops_port}/readyz"
    finally:
        running.cancel()
        await asyncio.wait([running])


@pytest.mark.parametrize("hidden", [[], ["-config"], ["-info"]])
@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("maxmemory-policy", "allkeys-lru"),
        ("maxmemory-policy", "volatile-lru"),
        ("appendonly", "no"),
        ("appendfsync", "everysec"),
    ],
)
async def test_an_unsafe_redis_is_refused_by_the_setting_to_change(redis, hidden, setting, value):
    redis.client.config_set(setting, value)
    with pytest.raises(StartupError, match=f"{setting} {SAFE[setting]}.*DDZ_REDIS_MAY_LOSE_DATA"):
        async with started(url_of_user(redis, *hidden)):
            pass


async def test_the_operator_may_accept_the_risk(redis):
    redis.client.config_set("maxmemory-policy", "allkeys-lru")
    async with started(redis.url, redis_may_lose_data=True) as readyz:
        assert (await asyncio.to_thread(httpx.get, readyz, trust_env=False)).text == "ok"


@pytest.mark.parametrize(
    ("hidden", "unknowns"), [([], 0), (["-config"], 0), (["-config", "-info", "-waitaof"], 2)]
)
async def test_a_safe_redis_is_accepted_whatever_it_hides(redis, hidden, unknowns):
    with capture_logs() as lines:
        async with started(url_of_user(redis, *hidden)):
            pass
    assert sum("hides its settings" in line["event"] for line in lines) == unknowns


async def test_a_process_is_unready_and_says_why_while_redis_is_unsafe(redis):
    async with started(redis.url) as readyz:
        redis.client.config_set("appendonly", "no")
        await eventually(lambda: "set appendonly yes" in httpx.get(readyz, trust_env=False).text)
        assert (await asyncio.to_thread(httpx.get, readyz, trust_env=False)).status_code == 503
        redis.client.config_set("appendonly", "yes")
        await eventually(lambda: httpx.get(readyz, trust_env=False).is_success)


async def until_online(redis, count):
    def online():
        listed = redis.primary.replication().items()
        return sum(name[5:].isdigit() and one["state"] == "online" for name, one in listed)

    await eventually(lambda: online() == count)


@pytest.mark.parametrize("hidden", [[], ["-config", "-info"]])
async def test_a_replica_that_drops_out_is_still_waited_for(tmp_path, monkeypatch, hidden):
    async with ReplicatedRedis(tmp_path, 2, relayed=False) as redis:
        await until_online(redis, 1)
        url = url_of_user(redis.primary, *hidden)
        async with opened(url) as store:
            await health.tick(store)
            redis.replicas[0].kill()
            await until_online(redis, 0)
            monkeypatch.setattr("ddz_store.connection._REPLICA_WAIT_MS", 20)
            assert not await health.can_write(store)
        async with opened(url) as restarted:
            with pytest.raises(Unavailable, match="DDZ_REDIS_REPLICAS=0"):
                await health.tick(restarted)
        for replicas in (0, "auto"):  # Saying once that it is gone is enough.
            async with opened(url, redis_replicas=replicas) as store:
                assert await health.can_write(store)


async def test_a_replica_stands_in_for_the_log_only_if_it_is_waited_for(tmp_path):
    async with ReplicatedRedis(tmp_path, 2, relayed=False, config="appendonly no\n") as redis:
        await until_online(redis, 1)
        for url, replicas, remedy in [
            (redis.primary.url, "auto", None),
            (redis.primary.url, 0, "appendonly yes"),
            (url_of_user(redis.primary, "-wait"), "auto", "allow WAIT"),
        ]:
            async with opened(url, redis_replicas=replicas) as store:
                risks = await safety.list_risks(store, shards=1)
            assert (remedy in risks[0]) if remedy else not risks


@pytest.mark.parametrize(("nodes", "needed"), [(2, 0), (3, 1)])
async def test_a_promoted_replica_waits_only_if_another_is_left(tmp_path, nodes, needed):
    async with ReplicatedRedis(tmp_path, nodes, relayed=False) as redis:
        await until_online(redis, nodes - 1)
        async with opened(redis.primary.url, redis_replicas="auto") as store:
            await health.tick(store)
        promoted = redis.replicas[0]
        await eventually(lambda: promoted.client.exists("ddz:health"))
        redis.primary.kill()
        promoted.client.replicaof("NO", "ONE")
        async with opened(promoted.url) as store:
            assert (await store.condition()).replicas_needed == needed


def test_a_tool_that_takes_a_snapshot_is_no_replica():
    assert not _lags_of_replicas({"slave0": "ip=10.0.0.7,port=0,state=online,offset=0,lag=0"})


@pytest.mark.long
async def test_sentinels_say_which_replicas_could_be_promoted(tmp_path):
    async with (
        SentinelRedis(tmp_path / "barred", relayed=False, config="replica-priority 0\n") as redis,
        opened(redis.url) as store,
        asyncio.timeout(60),
    ):
        while (await store.condition()).replicas_needed:
            await store.servers.follow_primaries()
        # The barred replica's word alone must not be enough.
        redis.replicas[0].client.config_set("replica-priority", 1)
        while (await store.condition()).replicas_needed != 2:
            await store.servers.follow_primaries()
    async with SentinelRedis(tmp_path / "away", relayed=False) as redis:
        for replica in redis.replicas:
            replica.kill()
        await until_online(redis, 0)
        async with opened(redis.url) as store:
            assert (await store.condition()).replicas_needed == 1


@pytest.mark.long
async def test_each_primary_of_a_cluster_is_checked_and_waits_for_its_replica(tmp_path):
    with private_cluster(tmp_path, primaries=2, replicas=1) as nodes:
        for replica in nodes[2:]:
            replica.kill()
        async with opened(nodes[0].url) as store:
            for shard in range(2):
                assert (await store.shard(shard).condition()).replicas_needed == 1
            for primary in nodes[:2]:
                primary.ask("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
            assert len(await safety.list_risks(store, shards=2)) == 2
