"""The queues and exchanges as RabbitMQ has them. A queue's kind follows from its name."""

from aio_pika import ExchangeType
from aio_pika.abc import AbstractChannel, AbstractExchange, AbstractQueue
from pamqp.common import FieldTable

from ddz_runtime.bus.queues import BOT, DEAD_LETTERS, FINISHED_GAMES, MAX_QUEUED_MESSAGES

_GATEWAYS = "gateways"
_BOUNDS: FieldTable = {"x-max-length": MAX_QUEUED_MESSAGES, "x-max-length-bytes": 128 * 2**20}
_DELIVERY_LIMIT = 20
_UNUSED_MS = 30_000


class Topology:
    def __init__(self, namespace: str) -> None:
        self._namespace = namespace

    def name(self, queue: str) -> str:
        return f"{self._namespace}.{queue}"

    async def declare_games_exchange(self, channel: AbstractChannel) -> AbstractExchange:
        name = self.name(FINISHED_GAMES)
        return await channel.declare_exchange(name, ExchangeType.FANOUT, durable=True)

    async def declare_gateways_exchange(self, channel: AbstractChannel) -> AbstractExchange:
        name = self.name(_GATEWAYS)
        return await channel.declare_exchange(name, ExchangeType.DIRECT, durable=True)

    async def declare_shared(self, channel: AbstractChannel, queue: str) -> AbstractQueue:
        arguments = {**_BOUNDS, "x-queue-type": "quorum", **self._policy(queue)}
        return await channel.declare_queue(self.name(queue), durable=True, arguments=arguments)

    async def count_waiting(self, channel: AbstractChannel, queue: str) -> int:
        return (await self.declare_shared(channel, queue)).declaration_result.message_count or 0

    async def lock(self, channel: AbstractChannel, queue: str) -> None:
        """Until this connection ends, any other that tries is refused."""
        await channel.declare_queue(self.name(f"lock.{queue}"), exclusive=True)

    async def declare_inbox(
        self, channel: AbstractChannel, queue: str, inbox: str
    ) -> AbstractQueue:
        """Make `inbox`, and have it receive what is published to the gateway's `queue`."""
        # RabbitMQ 4.3 allows no transient queue unless it is exclusive, and another connection
        # cannot unbind an exclusive one.
        arguments = {**_BOUNDS, "x-queue-type": "classic", "x-expires": _UNUSED_MS}
        made = await channel.declare_queue(self.name(inbox), durable=True, arguments=arguments)
        await made.bind(self.name(_GATEWAYS), self.name(queue))
        return made

    async def unbind_inbox(self, channel: AbstractChannel, queue: str, inbox: str) -> None:
        made = await channel.get_queue(self.name(inbox), ensure=False)
        await made.unbind(self.name(_GATEWAYS), self.name(queue))

    def _policy(self, queue: str) -> FieldTable:
        if queue == DEAD_LETTERS:
            return {}
        if queue == BOT:
            # A table asks again until it has its move, so an old request is worth nothing.
            return {"x-message-ttl": 5_000, "x-delivery-limit": _DELIVERY_LIMIT}
        return {
            "x-overflow": "reject-publish",
            "x-delivery-limit": _DELIVERY_LIMIT,
            "x-dead-letter-exchange": "",
            "x-dead-letter-routing-key": self.name(DEAD_LETTERS),
        }
