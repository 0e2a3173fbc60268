import secrets

import pytest

from ddz_runtime.store import Store, connect_redis


@pytest.fixture
def namespace():
    return f"runtime-{secrets.token_hex(4)}"


@pytest.fixture
async def store(servers, namespace):
    async with connect_redis(servers.redis_url) as redis:
        yield Store(redis, namespace)
