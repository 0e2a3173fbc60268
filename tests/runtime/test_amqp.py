import asyncio
from contextlib import asynccontextmanager

import aio_pika

from ddz_runtime.amqp import AmqpBus
from ddz_runtime.bus import TABLE
from ddz_runtime.store import until_stored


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
        await until_stored(lambda: first.publish(TABLE, [b"one", b"two"]))
        assert await received.get() == [b"one\ntwo"]
    async with running(second.consume(TABLE, received.put)):
        assert await received.get() == [b"one\ntwo"]


async def test_a_deleted_queue_is_declared_and_consumed_again(servers, namespace):
    bus, received = AmqpBus(servers.amqp_url, namespace), asyncio.Queue()
    async with running(bus.run(), bus.consume(TABLE, received.put)):
        await until_stored(lambda: bus.publish(TABLE, [b"before"]))
        assert await received.get() == [b"before"]
        async with await aio_pika.connect(servers.amqp_url) as connection:
            await (await connection.channel()).queue_delete(f"{namespace}.{TABLE}")
        await until_stored(lambda: bus.publish(TABLE, [b"after"]))
        assert await received.get() == [b"after"]
