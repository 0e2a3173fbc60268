from contextlib import AsyncExitStack
from itertools import count

import pytest

from ddz_store.migration import migrate
from tests.backup.club import Club


@pytest.fixture(autouse=True)
def no_wait_for_quiet(monkeypatch):
    monkeypatch.setattr(migrate, "_QUIET_SECONDS", 0.001)


@pytest.fixture
async def new_club(servers, namespace, tmp_path):
    numbers = count()
    async with AsyncExitStack() as opened:

        def make(database="sqlite", redis_url=None, in_cluster=False):
            name = f"{namespace}-{next(numbers)}"
            url = (
                f"sqlite:///{tmp_path}/{name}.db" if database == "sqlite" else servers.postgres_url
            )
            return opened.push_async_exit(
                Club(redis_url or servers.redis_url, url, name, in_cluster)
            )

        yield make


@pytest.fixture
async def club(new_club):
    made = new_club()
    made.players = await made.fill()
    return made
