"""Real services send their traces to a real collector."""

import asyncio
import json
from itertools import pairwise

import pytest
from redis import Redis

from ddz_engine import DECK
from tests.harness.lobby import Lobby
from tests.harness.machines.collector import Collector, span_store
from tests.harness.servers import Servers
from tests.harness.stack import STEADY, Stack
from tests.harness.stage import until

pytestmark = pytest.mark.long


@pytest.fixture
def received(tmp_path, monkeypatch):
    with span_store() as (url, received), Collector(url, tmp_path) as collector:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
        monkeypatch.setenv("OTEL_RESOURCE_ATTRIBUTES", "deployment.environment.name=test")
        monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "100")
        yield received


@pytest.fixture
def stack(servers, received, tmp_path):
    """With a Redis of its own, which the test may pause."""
    with (
        Servers(tmp_path / "servers", servers.amqp_url) as own,
        Stack(own, tmp_path, copies=1, **STEADY) as started,
    ):
        yield started


def texts_of(attributes):
    return {one.key: one.value.string_value for one in attributes}


def seconds_of(span):
    return (span.end_time_unix_nano - span.start_time_unix_nano) / 1e9


async def test_each_request_is_one_trace_and_a_paused_redis_shows(stack, received):
    def logged(event):
        lines = stack.all("gateway")[0].log_file.read_text().split("\n")[:-1]
        return [line for line in map(json.loads, lines) if line["event"] == event]

    def spans():
        return [span for one in received for scope in one.scope_spans for span in scope.spans]

    def roots():
        return {span.trace_id.hex(): span for span in spans() if not span.parent_span_id}

    def children(parent):
        found = [span for span in spans() if span.parent_span_id == parent.span_id]
        assert {span.trace_id for span in found} <= {parent.trace_id}
        return sorted(found, key=lambda span: (span.start_time_unix_nano, span.end_time_unix_nano))

    async with Lobby(stack) as lobby:
        game = await lobby.new_game()
        with Redis.from_url(stack.servers.redis_url) as redis:
            redis.client_pause(1800)
        await asyncio.sleep(0.3)  # By then the worker is held up by a heartbeat, not by the move.
        landlord = await game.bid_top()
        token, table = landlord.account.token, landlord.table.id
        await landlord.refusal("pass", table=token, turn=0)
        await game.move("play", cards=landlord.table.hand[:1])
        await until(lambda: "play" in [root.name for root in roots().values()])

    slow = next(line for line in logged("slow move") if line["request"] == "bid")
    assert (slow["held_by"], slow["table"]) == ("redis", table)
    lines = logged("slow move") + logged("request traced")
    assert sorted(line["request"] for line in lines) == ["bid", *["join"] * 3, "pass", "play"]
    assert {line["trace_id"] for line in lines} == roots().keys()
    for root in roots().values():
        stages = children(root)
        assert [span.name for span in stages] == ["batch", "broker", "worker", "return"]
        assert all(a.end_time_unix_nano == b.start_time_unix_nano for a, b in pairwise(stages))
        assert sum(map(seconds_of, stages)) == pytest.approx(seconds_of(root))
        assert {span.name for span in children(stages[2])} == {"redis"}

    root = roots()[slow["trace_id"]]
    waits = [wait for stage in children(root) for wait in children(stage)]
    assert sum(map(seconds_of, waits)) > seconds_of(root) / 2
    assert texts_of(root.attributes)["ddz.table"] == table
    resource = texts_of(received[0].resource.attributes)
    assert resource["service.name"] == "ddz-gateway"
    assert resource["deployment.environment.name"] == "test"

    facts = {key for span in spans() for key in texts_of(span.attributes)}
    assert facts == {"ddz.request", "ddz.player", "ddz.table", "ddz.copies", "ddz.worker"}
    everything = str(received)
    assert token not in everything
    assert not [card for card in DECK if f'"{card}"' in everything]
