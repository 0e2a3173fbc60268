import asyncio
import time
from contextlib import asynccontextmanager, closing, suppress
from random import Random
from urllib.parse import urlsplit

import aio_pika
import pytest
from pamqp.commands import Connection
from pamqp.frame import marshal

from ddz_launcher.ports import free_port
from ddz_runtime.bus import topology
from ddz_runtime.bus.amqp import AmqpBus
from ddz_runtime.bus.queues import DEAD_LETTERS, TABLE, Mail, gateway_queue, new_gateway_id
from ddz_runtime.errors import StartupError
from ddz_runtime.process import metrics
from ddz_runtime.process.retrying import retry_while_unavailable
from tests.harness.machines.relay import Relay
from tests.harness.stage import until


@asynccontextmanager
async def running(*coroutines):
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def test_what_a_consumer_did_not_finish_goes_to_the_next(servers, namespace):
    first, second = (AmqpBus(servers.amqp_url, namespace) for _ in range(2))
    received = asyncio.Queue()

    async def hang(messages):
        await received.put(messages)
        await asyncio.Future()

    async with running(first.run(), first.consume(TABLE, hang)):
        await retry_while_unavailable(lambda: first.publish(TABLE, [b"one", b"two"]))
        assert await received.get() == [b"one\ntwo"]
    async with running(second.run(), second.consume(TABLE, received.put)):
        assert await received.get() == [b"one\ntwo"]


async def test_messages_carry_a_version_and_one_from_another_release_is_dropped(
    servers, namespace, monkeypatch
):
    bus, received = AmqpBus(servers.amqp_url, namespace), asyncio.Queue()
    async with running(bus.run(), bus.consume(TABLE, received.put)):
        with monkeypatch.context() as later_release:
            later_release.setattr("ddz_runtime.bus.amqp.VERSION", 99)
            await retry_while_unavailable(lambda: bus.publish(TABLE, [b"theirs"]))
        await retry_while_unavailable(lambda: bus.publish(TABLE, [b"ours"]))
        assert await received.get() == [b"ours"]


async def test_a_deleted_queue_is_declared_and_consumed_again(servers, namespace):
    bus, received = AmqpBus(servers.amqp_url, namespace), asyncio.Queue()
    async with running(bus.run(), bus.consume(TABLE, received.put)):
        await retry_while_unavailable(lambda: bus.publish(TABLE, [b"before"]))
        assert await received.get() == [b"before"]
        async with await aio_pika.connect(servers.amqp_url) as connection:
            await (await connection.channel()).queue_delete(f"{namespace}.{TABLE}")
        await retry_while_unavailable(lambda: bus.publish(TABLE, [b"after"]))
        assert await received.get() == [b"after"]


async def test_a_shards_queue_is_made_on_first_use_and_dead_letters_are_counted(servers, namespace):
    bus, received = AmqpBus(servers.amqp_url, namespace), asyncio.Queue()
    async with running(bus.run()):
        await retry_while_unavailable(lambda: bus.publish(f"{TABLE}.1", [b"early"]))
        async with running(bus.consume(f"{TABLE}.1", received.put)):
            assert await received.get() == [b"early"]
        assert await bus.count_dead_letters() == 0
        await bus.publish(DEAD_LETTERS, [b"letter"])
        assert await bus.count_dead_letters() == 1


async def test_a_silent_node_is_left_though_it_still_holds_the_gateways_queue(servers, namespace):
    received, queue = asyncio.Queue(), gateway_queue(new_gateway_id(Random()))
    async with Relay.before(servers.amqp_url) as first, Relay.before(servers.amqp_url) as second:
        nobody = f"amqp://127.0.0.1:{free_port()}"
        bus = AmqpBus(f"{nobody},{first.url},{second.url}", namespace)
        async with running(bus.run(), bus.consume(queue, received.put)):
            await until(lambda: bus.ready)
            await asyncio.sleep(0.6)
            time.sleep(2.1)  # noqa: ASYNC251 (our own stall, which is no reason to leave)
            await bus.publish(TABLE, [b"confirmed"])
            assert second.connections == 0

            first.go_silent()
            await until(lambda: second.connections == 2 and bus.ready)
            for number in range(4):
                await bus.publish(queue, [b"%d" % number])
                assert await received.get() == [b"%d" % number]


async def test_a_channel_that_hangs_on_a_delivery_is_left_though_confirms_go_on(servers, namespace):
    """As a node's channel does when it writes to a queue on a machine that has gone silent."""
    broker, received = urlsplit(servers.amqp_url), asyncio.Queue()
    queue = gateway_queue(new_gateway_id(Random()))

    async def pass_on(reader, writer):
        to_broker = await asyncio.open_connection(broker.hostname, broker.port)
        hung = None

        async def pass_replies():
            while data := await to_broker[0].read(4096):
                writer.write(data)

        with closing(writer), closing(to_broker[1]), suppress(EOFError, ConnectionError):
            async with running(pass_replies()):
                to_broker[1].write(await reader.readexactly(8))
                while header := await reader.readexactly(7):
                    rest = await reader.readexactly(int.from_bytes(header[3:]) + 1)
                    if header[1:3] != hung:
                        to_broker[1].write(header + rest)
                    if rest.startswith(b"hang"):
                        hung = header[1:3]

    async def keep_publishing():
        while True:
            await retry_while_unavailable(lambda: bus.publish(TABLE, [b"confirmed"]))
            await bus.publish(queue, [b"later"])
            await asyncio.sleep(0.1)

    async with await asyncio.start_server(pass_on, "127.0.0.1", port := free_port()):
        bus = AmqpBus(servers.amqp_url.replace(f":{broker.port}", f":{port}"), namespace)
        async with running(bus.run(), bus.consume(queue, received.put)):
            await until(lambda: bus.ready)
            await bus.publish(queue, [b"hang"])
            assert await received.get() == [b"hang"]
            async with running(keep_publishing()), asyncio.timeout(30):
                assert b"later" in await received.get()


async def test_a_delivery_never_holds_a_worker(namespace):
    mail = Mail()
    mail.lines[gateway_queue("gone")].append(b"lost")
    await AmqpBus(f"amqp://127.0.0.1:{free_port()}", namespace).post(mail)
    assert metrics.DROPPED_DELIVERIES.collect()[0].samples[0].value > 0


async def test_a_bus_whose_publishes_are_refused_is_not_ready(servers, namespace, monkeypatch):
    monkeypatch.setitem(topology._BOUNDS, "x-max-length", 1)
    bus = AmqpBus(servers.amqp_url, namespace)

    async def flood():
        while True:
            await retry_while_unavailable(lambda: bus.publish(TABLE, [b"more"]))

    async with running(bus.run()):
        await until(lambda: bus.ready)
        async with running(flood()):
            await until(lambda: not bus.ready)
            async with running(bus.consume(TABLE, asyncio.Queue().put)):
                await until(lambda: bus.ready)


async def test_a_bus_is_ready_again_after_a_failed_publish_though_it_publishes_no_more(
    servers, namespace
):
    bus, received = AmqpBus(servers.amqp_url, namespace), asyncio.Queue()
    async with running(bus.run(), bus.consume(TABLE, received.put)):
        await until(lambda: bus.ready)
        async with running(bus.publish(TABLE, [b"given up"])):
            await asyncio.sleep(0)
        assert not bus.ready
        await until(lambda: bus.ready)
        await bus.publish(TABLE, [b"last"])
        bodies = []
        while b"last" not in bodies:
            bodies += await received.get()
        assert set(bodies) <= {b"given up", b"last"}, "the probe reached a handler"


async def test_a_wrong_virtual_host_is_named_at_start_up(servers, monkeypatch):
    monkeypatch.setattr("ddz_runtime.bus.nodes.RECONNECT_SECONDS", 0)
    with pytest.raises(StartupError, match="refuses the virtual host in DDZ_AMQP_URL"):
        await AmqpBus(f"{servers.amqp_url}missing", "refused").run()


async def test_a_broker_that_keeps_dropping_new_connections_does_not_end_the_bus(monkeypatch):
    monkeypatch.setattr("ddz_runtime.bus.nodes.RECONNECT_SECONDS", 0)
    dropped = asyncio.Queue()

    async def skip_frame(reader):
        header = await reader.readexactly(7)
        await reader.readexactly(int.from_bytes(header[3:]) + 1)

    async def open_and_drop(reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            await reader.readexactly(8)
            capabilities = {"capabilities": {"publisher_confirms": True}}
            for reply, frames_back in [
                (Connection.Start(server_properties=capabilities), 1),
                (Connection.Tune(2047, 131072, 5), 2),
                (Connection.OpenOk(), 0),
            ]:
                writer.write(marshal(reply, 0))
                for _ in range(frames_back):
                    await skip_frame(reader)
            for _ in range(dropped.qsize() % 8):
                await asyncio.sleep(0)
        dropped.put_nowait(None)
        if dropped.qsize() == 64:
            enough.set_result(None)

    enough = asyncio.Future()
    async with await asyncio.start_server(open_and_drop, "127.0.0.1", 0) as broker:
        port = broker.sockets[0].getsockname()[1]
        bus = asyncio.create_task(AmqpBus(f"amqp://a:b@127.0.0.1:{port}", "dropped").run())
        await asyncio.wait([bus, enough], return_when=asyncio.FIRST_COMPLETED)
        assert not bus.done()
        bus.cancel()
        await asyncio.wait([bus])
