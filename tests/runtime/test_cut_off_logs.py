"""A process that is cut off reports the outage, and leaves no stray errors in its log."""

import asyncio
import gc
import socket

import pytest
import uvloop

from ddz_runtime.process.logs import log_loop_error
from tests.harness.lobby import Lobby
from tests.harness.machines.relay import Relay
from tests.harness.stack import STEADY, Stack
from tests.harness.stage import until


@pytest.mark.parametrize(("handler", "is_logged"), [(None, True), (log_loop_error, False)])
def test_a_name_that_fails_after_its_connection_was_given_up(caplog, handler, is_logged):
    async def give_up():
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(handler)
        # With this flag the look-up fails without asking any name server.
        connect = loop.create_connection(asyncio.Protocol, "redis", 1, flags=socket.AI_NUMERICHOST)
        connecting = asyncio.create_task(connect)
        loop.call_soon(connecting.cancel)
        await asyncio.wait([connecting])

    uvloop.run(give_up())
    gc.collect()
    assert ("Future exception was never retrieved" in caplog.text) == is_logged


def test_a_task_that_fails_unseen_is_still_logged(caplog):
    async def fail():
        raise ConnectionError

    async def forget():
        asyncio.get_running_loop().set_exception_handler(log_loop_error)
        await asyncio.wait([asyncio.create_task(fail())])

    uvloop.run(forget())
    gc.collect()
    assert "Task exception was never retrieved" in caplog.text


@pytest.mark.long
async def test_a_gateway_that_is_cut_off_in_mid_game_logs_no_error(servers, tmp_path):
    async with Relay.before(servers.redis_url) as redis, Relay.before(servers.amqp_url) as broker:
        stack = Stack(servers, tmp_path, copies=1, **STEADY)
        gateway = stack.add("gateway", redis_url=redis.url, amqp_url=broker.url)
        stack.urls = [gateway.url]
        log = tmp_path / f"{gateway.name}.log"
        await asyncio.to_thread(stack.__enter__)
        try:
            async with Lobby(stack) as lobby:
                game = await lobby.new_game()
                redis.go_silent()
                broker.go_silent()
                await game.mover.send({"type": "bid", "amount": 10, **game.mover.this_turn()})
                await until(lambda: broker.connections > 3 and "Redis is una" in log.read_text())
                for relay in (redis, broker):
                    relay.reset()
                    relay.mend()
                await until(lambda: log.read_text().count("connected to RabbitMQ") == 2)
                await asyncio.to_thread(gateway.stop)
        finally:
            stack.__exit__()
    assert '"level": "error"' not in log.read_text()
    assert "never retrieved" not in log.read_text()
