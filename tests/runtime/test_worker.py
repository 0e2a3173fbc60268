import asyncio
import json

from pydantic import TypeAdapter

from ddz_protocol.commands import Wake
from ddz_runtime.bus import DEAD_LETTERS, Mail, to_line
from ddz_runtime.memory import MemoryBus
from ddz_runtime.worker import Worker
from tests.runtime.test_amqp import running


async def test_an_item_that_makes_its_handler_fail_is_set_aside_alone():
    async def echo(wakes):
        mail = Mail()
        for wake in wakes:
            mail.add("out", Wake(table=str(int(wake.table))))
        return mail

    bus, handled, dead = MemoryBus(), asyncio.Queue(), asyncio.Queue()
    await bus.publish("in", [to_line(Wake(table=table)) for table in ("1", "poison", "2")])
    async with running(Worker(bus, "in", TypeAdapter(Wake), echo).run()):
        async with running(bus.consume(DEAD_LETTERS, dead.put)):
            [letter] = map(json.loads, await dead.get())
        async with running(bus.consume("out", handled.put)):
            bodies = []
            while len(bodies) < 2:
                bodies += await handled.get()
    assert (letter["reason"], json.loads(letter["item"])["table"]) == ("ValueError", "poison")
    assert [json.loads(body)["table"] for body in bodies] == ["1", "2"]
