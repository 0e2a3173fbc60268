"""What the services ask of a message broker. A message is a batch: one JSON object a line."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from msgspec import Struct

from ddz_protocol.messages import to_line
from ddz_runtime.process.retrying import retry_while_unavailable

MATCHMAKING = "matchmaking"
TABLE = "table"
BOT = "bot"
DEAD_LETTERS = "dead-letters"
SHARED_QUEUES = (MATCHMAKING, TABLE, BOT, DEAD_LETTERS)
# Not a queue of ours: an exchange, to which an operator may bind one.
FINISHED_GAMES = "games"

# Items in one message, and in one Lua call: Redis does nothing else while a script runs.
MAX_BATCH = 256
MAX_QUEUED_MESSAGES = 10_000
# A table asks its bot again, and a dead letter is also logged. Neither is worth halting games for.
_SIDE_QUEUES = (BOT, DEAD_LETTERS)
_SIDE_QUEUE_SECONDS = 2

Item = TypeVar("Item")
HandleMessages = Callable[[list[bytes]], Awaitable[None]]


def new_gateway_id(random: Random) -> str:
    return random.randbytes(5).hex()


def table_queue(shard: int) -> str:
    return f"{TABLE}.{shard}" if shard else TABLE


def gateway_queue(gateway: str) -> str:
    return f"gateway.{gateway}"


def is_gateway_queue(queue: str) -> bool:
    return queue.startswith(gateway_queue(""))


def in_batches(items: list[Item]) -> list[list[Item]]:
    return [items[start : start + MAX_BATCH] for start in range(0, len(items), MAX_BATCH)]


class Mail:
    """Items to publish, by queue and in order."""

    def __init__(self) -> None:
        self.lines: defaultdict[str, list[bytes]] = defaultdict(list)

    def add(self, queue: str, item: Struct) -> None:
        self.lines[queue].append(to_line(item))


class Bus(ABC):
    @property
    @abstractmethod
    def ready(self) -> bool:
        """Whether what it publishes is confirmed, and every `consume` is receiving."""

    @property
    def heard_at(self) -> float | None:
        """When the broker was last heard from, on the event loop's clock; None while it is away."""
        return asyncio.get_running_loop().time() if self.ready else None

    @abstractmethod
    async def run(self) -> None:
        """Keep the link to the broker, until cancelled. All else needs that."""

    @abstractmethod
    async def publish(self, queue: str, lines: Sequence[bytes]) -> None:
        """Return once the broker has confirmed the message, or raise `Unavailable`.

        To a gateway it is best effort: it awaits no confirm, and the message may be lost.
        """

    @abstractmethod
    async def consume(self, queue: str, handle: HandleMessages) -> None:
        """Pass on the messages that have gathered, acknowledge them, and repeat until cancelled."""

    async def count_dead_letters(self) -> int:
        """Messages that wait for the operator, whether a service or the broker gave up on them."""
        return 0

    async def post(self, mail: Mail) -> None:
        """Publish all of it, waiting out an outage except for the side queues."""
        posts = [self._post_to(queue, lines) for queue, lines in mail.lines.items()]
        # Most mail is for one queue, and then needs no task.
        await (posts[0] if len(posts) == 1 else asyncio.gather(*posts))

    async def _post_to(self, queue: str, lines: list[bytes]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_SIDE_QUEUE_SECONDS if queue in _SIDE_QUEUES else None):
                for batch in in_batches(lines):
                    await retry_while_unavailable(partial(self.publish, queue, batch))
