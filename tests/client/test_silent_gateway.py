"""A gateway's machine goes silent, and the next connections are sent to it too."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from ddz_client import Client, Patience
from ddz_client.patience import OpeningLimit
from ddz_loadtest.visitor import SharedByVisitors, Visitor
from ddz_loadtest.workload import Workload
from tests.harness.machines.relay import Relay

# The wait for an answer never ends, so only the limit on opening can give an attempt up.
BRISK = Patience(ping_s=0.05, pong_s=0.5, answer_s=3600, first_retry_s=0.001)


@asynccontextmanager
async def python_client(urls):
    async with Client(urls, "token", patience=BRISK):
        yield


@asynccontextmanager
async def simulated_visitor(urls):
    shared = SharedByVisitors(Workload(urls, 1, 1, 0, 1), start=0)
    shared.patience = BRISK
    visitor = Visitor(shared, 0)
    visit = asyncio.create_task(visitor._visit({}))
    yield
    visitor.wind_down()
    await visit


@pytest.mark.parametrize("connect", [python_client, simulated_visitor])
async def test_a_client_notices_and_gets_past_attempts_that_stay_silent(gateway, connect):
    async with Relay.before(gateway.url) as dying, asyncio.timeout(20):
        first = asyncio.create_task(gateway.accept())
        async with connect([dying.url, dying.url, dying.url, gateway.url]):
            await first
            dying.go_silent()
            await gateway.accept()
            assert dying.connections == 3


@pytest.mark.parametrize("connect", [python_client, simulated_visitor])
@pytest.mark.parametrize(
    ("endings", "least_seconds"),
    [([1012], 2), (["silence"], 0.25), (["silence", 1013], 0.25), (["silence", 1012], 2)],
)
async def test_only_silence_hurries_the_next_attempts(gateway, connect, endings, least_seconds):
    limits, attempt = [], OpeningLimit.attempt

    def noted(limit):
        limits.append(limit._shortest_s)
        return attempt(limit)

    with patch.object(OpeningLimit, "attempt", noted):
        async with Relay.before(gateway.url) as dying, asyncio.timeout(20):
            accepting = asyncio.create_task(gateway.accept())
            async with connect([dying.url, gateway.url, gateway.url]):
                peer = await accepting
                for ending in endings:
                    dying.go_silent() if ending == "silence" else await peer.close(ending)
                    peer = await gateway.accept()
    assert limits[-1] == least_seconds


async def test_the_limit_follows_the_last_opening_and_grows_while_attempts_stay_silent():
    limit, given = OpeningLimit(), []
    limit.note_end_of_socket(was_silent=True, close_code=None)

    async def attempt(is_silent):
        async with limit.attempt() as seconds:
            given.append(seconds)
            if is_silent:
                raise TimeoutError

    for is_silent in [False, *[True] * 17, False, False]:
        await asyncio.gather(attempt(is_silent), return_exceptions=True)
    assert given == [3, *(limit for limit in (0.25, 0.5, 1, 2, 4, 8) for _ in range(3)), 0.25]
