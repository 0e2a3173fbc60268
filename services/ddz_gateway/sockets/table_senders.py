"""A `CommandSender` for each shard's queue, so that one failing shard holds up no other."""

import asyncio
from collections.abc import Sized
from random import Random

from ddz_gateway.sockets.command_sender import MOVES_PACE, CommandSender, PendingCommand
from ddz_protocol.internal.commands import AskTable, SayPhrase, shard_of
from ddz_runtime.bus.queues import Bus, table_queue


class TableSenders:
    def __init__(self, bus: Bus, sockets: Sized, random: Random) -> None:
        self._bus = bus
        self._sockets = sockets
        self._random = random
        self._senders: list[CommandSender] = []
        self._not_yet_running: asyncio.Queue[CommandSender] = asyncio.Queue()
        self.of_shard(0)

    def of_shard(self, shard: int) -> CommandSender:
        """Only for a shard that Redis or a worker has named, which is what bounds their number."""
        while len(self._senders) <= shard:
            queue = table_queue(len(self._senders))
            sender = CommandSender(self._bus, queue, MOVES_PACE, self._sockets, self._random)
            self._senders.append(sender)
            self._not_yet_running.put_nowait(sender)
        return self._senders[shard]

    def send(self, command: AskTable | SayPhrase) -> PendingCommand:
        # A client can name any table. The first shard's workers refuse what is at no other.
        shard = shard_of(command.request.table)
        return self._senders[shard if shard < len(self._senders) else 0].send(command)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                tasks.create_task((await self._not_yet_running.get()).run())
