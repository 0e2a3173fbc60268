"""Making a stuck queue again, on a real broker. `make chaos` has a queue that is truly stuck."""

from aio_pika import Channel

from ddz_runtime.bus.healing import Healer
from ddz_runtime.bus.queues import BOT, DEAD_LETTERS, TABLE
from ddz_runtime.bus.topology import Topology


async def test_a_queue_that_one_service_is_deleting_is_left_alone_by_another(
    servers, namespace, monkeypatch
):
    async def heal(*stuck):
        healer = Healer(Topology(namespace))
        healer.failing.update(stuck)
        await healer.heal(servers.amqp_url)

    deleted, delete = [], Channel.queue_delete

    async def delete_while_another_heals(channel, name):
        deleted.append(name.removeprefix(f"{namespace}."))
        if len(deleted) == 1:
            await heal(BOT, DEAD_LETTERS, TABLE)
        return await delete(channel, name)

    monkeypatch.setattr("ddz_runtime.bus.healing._STUCK_SECONDS", 0)
    monkeypatch.setattr(Channel, "queue_delete", delete_while_another_heals)
    await heal(BOT)
    assert deleted == [BOT, TABLE]
