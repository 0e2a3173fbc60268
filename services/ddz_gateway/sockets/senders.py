"""A `CommandSender` for the lobby and for each shard, so that one that fails holds up no other."""

from collections.abc import Callable, Coroutine, Sized
from functools import partial

from ddz_gateway.sockets.command_sender import LOBBY_PACE, MOVES_PACE, CommandSender
from ddz_protocol.internal.commands import shard_of
from ddz_runtime.bus.queues import MATCHMAKING, table_queue
from ddz_runtime.process.service import Context
from ddz_runtime.timing.stopwatch import Stopwatch

Job = Callable[[], Coroutine[None, None, None]]
StartTask = Callable[[Job], None]


class Senders:
    def __init__(self, context: Context, gateway: str, sockets: Sized, start: StartTask) -> None:
        self.gateway, self._start_task = gateway, start
        self.stopwatch = Stopwatch()
        self._make = partial(CommandSender, context.bus, sockets=sockets)
        self.lobby = self._make(MATCHMAKING, LOBBY_PACE)
        start(self.lobby.run)
        self._shards: list[CommandSender] = []
        self.of_shard(0)

    def of_shard(self, shard: int) -> CommandSender:
        """Only for a shard that Redis or a worker has named, which is what bounds their number."""
        while len(self._shards) <= shard:
            self._shards.append(self._make(table_queue(len(self._shards)), MOVES_PACE))
            self._start_task(self._shards[-1].run)
        return self._shards[shard]

    def resend_lost(self, now: float) -> None:
        for sender in (self.lobby, *self._shards):
            sender.resend_lost(now)

    def of_table(self, table: str) -> CommandSender:
        """A client can name any table. One of an unknown shard goes to the first, to be refused."""
        shard = shard_of(table)
        return self._shards[shard if shard < len(self._shards) else 0]
