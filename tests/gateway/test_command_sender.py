"""How a gateway's commands gather into batches, in virtual time."""

import asyncio

from ddz_gateway.sockets.command_sender import MOVES_PACE, CommandSender
from ddz_protocol.internal.commands import Wake
from tests.sim import clock


class Bus(list):
    async def publish(self, _queue, lines):
        self.append((round(clock.now() * 1000), len(lines)))


def batches_of(sockets, sent_at_ms):
    """Each batch's time and size, where every command is answered as soon as it has left."""

    async def send_all():
        bus, pending = Bus(), []
        sender = CommandSender(bus, "table", MOVES_PACE, range(sockets))
        running = asyncio.create_task(sender.run())
        for ms in range(300):
            pending += [sender.send(Wake("t")) for at in sent_at_ms if at == ms]
            await asyncio.sleep(0.001)
            for command in pending:
                if command.copies:
                    sender.answered(command)
        running.cancel()
        return bus

    return clock.run(send_all())


def test_a_full_gateway_spaces_its_batches_but_not_after_a_quiet_spell():
    assert batches_of(5000, [0, 10, 20, 30, 200]) == [(0, 1), (70, 3), (200, 1)]


def test_a_large_batch_leaves_sooner():
    assert batches_of(5000, [0] + [10] * 40) == [(0, 1), (35, 40)]


def test_a_few_players_wait_for_nothing():
    assert batches_of(3, [0, 10, 20]) == [(0, 1), (10, 1), (20, 1)]
