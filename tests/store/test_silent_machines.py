"""A lost machine refuses nothing: calls to it hang, and so do attempts to connect."""

import asyncio
import socket
from contextlib import ExitStack, contextmanager

import pytest

from ddz_store.links import cluster, sentinels
from ddz_store.links.primary import FixedAddress, PrimaryLink

PATIENCE_SECONDS = 20


@contextmanager
def lost_machine():
    """A port whose backlog is full, so that the kernel ignores each new connection."""
    with ExitStack() as opened:
        listener = opened.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        opened.enter_context(socket.create_connection(listener.getsockname()))
        yield f"redis://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("after_another_call_failed", [False, True])
async def test_a_new_primary_ends_a_call_that_is_still_connecting(after_another_call_failed):
    with lost_machine() as lost:
        locator = FixedAddress(lost)
        link = PrimaryLink(locator)
        call = asyncio.create_task(link.send([("PING",)]))
        await asyncio.sleep(0)
        assert link.address
        if after_another_call_failed:
            await link.reset()
        locator._url = "redis://127.0.0.1:1"
        await link.follow_primary()
        await asyncio.wait([call], timeout=PATIENCE_SECONDS)
        assert isinstance(call.exception(), TimeoutError)


async def test_most_sentinels_name_the_primary_without_one_that_is_silent(monkeypatch):
    monkeypatch.setattr(sentinels, "_MOST_ANSWERS_SECONDS", 3600)
    found = sentinels.Sentinels("redis+sentinel://silent,behind,informed/ddz")

    asked = []

    async def ask(sentinel):
        asked.append(host := sentinel.connection_pool.connection_kwargs["host"])
        if host == "silent":
            await asyncio.Event().wait()
        return sentinels._Answer(*{"behind": (1, "old"), "informed": (2, "new")}[host], None)

    monkeypatch.setattr(found, "_ask", ask)
    async with asyncio.timeout(PATIENCE_SECONDS):
        assert await found.locate(is_connected=False) == "new"
        assert await found.locate(is_connected=True) == "new"
    assert (asked.count("silent"), asked.count("informed")) == (1, 2)


async def test_a_sentinel_that_always_answers_late_is_heard(monkeypatch):
    found = sentinels.Sentinels("redis+sentinel://late,behind,also-behind/ddz")
    may_answer = asyncio.Semaphore(0)

    async def ask(sentinel):
        if sentinel.connection_pool.connection_kwargs["host"] != "late":
            return sentinels._Answer(1, "old", None)
        await may_answer.acquire()
        return sentinels._Answer(2, "new", None)

    monkeypatch.setattr(found, "_ask", ask)
    assert await found.locate(is_connected=False) == "old"
    may_answer.release()
    await asyncio.wait(found._questions.values())
    assert await found.locate(is_connected=True) == "new"


async def test_a_cluster_is_read_without_its_silent_nodes(monkeypatch):
    class Answering:
        async def send(self, _commands):
            return [[[0, 16_383, ["127.0.0.1", 7000, "id"]]], ""]

        async def reset(self):
            pass

    monkeypatch.setattr(cluster, "_ANSWER_SECONDS", 3600)
    with lost_machine() as lost:
        nodes = cluster.Cluster(lost)
        nodes._nodes["redis://127.0.0.1:7000"] = Answering()
        async with asyncio.timeout(PATIENCE_SECONDS):
            assert await nodes.owner_of(0) == "redis://127.0.0.1:7000"
        await nodes.close()
