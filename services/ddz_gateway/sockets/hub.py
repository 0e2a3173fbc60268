"""Joins the parts that serve a gateway's sockets, and hands each delivery to the part it is for."""

import asyncio

from msgspec.json import Decoder

from ddz_gateway.reviews import Reviews
from ddz_gateway.sockets.admission import Admission
from ddz_gateway.sockets.channel import Subscriber
from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.lease import Lease
from ddz_gateway.sockets.presence import Presence, send_away
from ddz_gateway.sockets.reconciler import reconcile
from ddz_gateway.sockets.senders import Job, Senders
from ddz_gateway.sockets.session import Session
from ddz_gateway.sockets.watching.watchers import Watchers
from ddz_protocol.internal import deliveries
from ddz_protocol.internal.commands import Wake, shard_of
from ddz_protocol.public.errors import Close
from ddz_runtime.bus.queues import Mail, gateway_queue, new_gateway_id
from ddz_runtime.bus.worker import Worker
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context, Service
from ddz_store.home.sockets import Arrival

_SCAN_SECONDS = 0.2


class Hub(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings, self.id = context.settings, new_gateway_id(context.random)
        self.sessions: dict[str, Session] = {}
        self._jobs: asyncio.Queue[Job] = asyncio.Queue()
        self._senders = Senders(context, self.id, self.sessions, self._jobs.put_nowait)
        self._channels = Channels(context, self.id, self._jobs.put_nowait)
        self.admission = Admission(self.settings)
        self.watchers = Watchers(context, self._channels)
        self.reviews = Reviews(context.bus, self.id)
        self.lease = Lease(context, self._senders, self.sessions, self.admission)
        self._presence = Presence(context.store, self.id, context.random, self._welcome)

    @property
    def ready(self) -> bool:
        return self.lease.is_serving

    @property
    def is_cut_off(self) -> bool:
        return self.lease.is_cut_off

    async def run(self) -> None:
        decoder: Decoder[deliveries.Delivery] = Decoder(deliveries.Delivery)
        inbox = Worker(self.context.bus, gateway_queue(self.id), decoder, self._deliver)
        async with asyncio.TaskGroup() as tasks:
            for part in (inbox, self._presence, self.lease, self.watchers):
                tasks.create_task(part.run())
            tasks.create_task(self._scan(tasks))
            while True:
                job = await self._jobs.get()
                tasks.create_task(job())

    async def shut_down(self) -> None:
        """Send every client elsewhere. This is no `leave`: their seats wait out the grace."""
        self.lease.give_up()
        self.admission.close_all("restarting")
        await self._presence.flush()

    def greet(self, client: Client) -> None:
        if not self.lease.can_greet:
            send_away(client)
        elif self.admission.take_hello(client):
            self._presence.open(client)

    def release(self, client: Client) -> None:
        self.watchers.release(client)
        self.admission.remove(client)
        self._presence.close(client)
        if client.player:
            self.sessions.pop(client.player).end()

    async def _scan(self, tasks: asyncio.TaskGroup) -> None:
        """Looks for whatever is due a few times a second. That costs less than a timer for each."""
        sessions, reconciling, first_overdue_at = self.sessions.values(), None, 0.0
        while self._channels.by_table or await self.admission.has_sockets.wait():
            await asyncio.sleep(_SCAN_SECONDS)
            now = asyncio.get_running_loop().time()
            self._channels.read_due(now)
            self._senders.resend_lost(now)
            if first_overdue_at <= now:
                first_overdue_at = self._give_up_overdue(now)
            due = [one for one in sessions if one.lobby.check_at <= now]
            if due and (reconciling is None or reconciling.done()):
                reconciling = tasks.create_task(reconcile(self.context.store, due))

    def _give_up_overdue(self, now: float) -> float:
        """Returns the earliest time at which another request can be overdue."""
        sessions, seconds = self.sessions.values(), self.settings.answer_seconds
        for session in [one for one in sessions if one.requests.asked_at <= now - seconds]:
            session.requests.give_up(session)
            session.advance()
        return min([now, *(one.requests.asked_at for one in sessions)]) + seconds

    def _welcome(self, client: Client, arrival: Arrival) -> None:
        player = arrival.account.id
        # An older socket at another gateway is closed when that gateway next renews its lease.
        if older := self.sessions.get(player):
            older.close_as_replaced()
        if table := arrival.table:
            log.info("socket opened in a game", table=table, player=player)
            # The table learns of the new socket from its seating. A timer repeats this if need be.
            sender = self._senders.of_shard(shard_of(table))
            sender.abandon(sender.send(Wake(table, seating_changed=True)))
        elif arrival.room and arrival.room not in self.context.rooms:
            # Closing gives up the place, and every client knows to reconnect.
            client.close(Close.RESTARTING, "that room has closed")
            return
        client.stage, client.player = "welcomed", player
        session = self.sessions[player] = Session(client, arrival, self._senders, self._seat)
        session.follow(table)
        client.answer(arrival.welcome(self.lease.notice), client.hello_id)
        session.requests.start_next(session)

    def _seat(self, table: str, session: Subscriber) -> None:
        self._senders.of_shard(shard_of(table))  # So that the player's moves find their shard.
        self._channels.join(table, session)
        self.watchers.take_seat(session.client)

    async def _deliver(self, batch: list[deliveries.Delivery]) -> Mail:
        sessions, channels = self.sessions, self._channels.by_table
        for delivery in batch:
            match delivery:
                case deliveries.Events():
                    for player in delivery.players:
                        if (session := sessions.get(player)) and not session.channel:
                            session.follow(delivery.table)
                    if channel := channels.get(delivery.table):
                        channel.take_events(delivery)
                case deliveries.Answer() if session := sessions.get(delivery.player):
                    session.take_answer(delivery)
                case deliveries.BatchTimes():
                    self._senders.stopwatch.batch = delivery
                case deliveries.PartyChanged() if session := sessions.get(delivery.player):
                    session.lobby.check_soon()
                case deliveries.Talk():
                    for session in filter(None, map(sessions.get, delivery.players)):
                        session.hear(delivery)
                    if channel := channels.get(delivery.table):
                        channel.tell_watchers(delivery.frame)
                case deliveries.Reviewed():
                    self.reviews.deliver(delivery)
                case deliveries.CutOff():
                    self.lease.hear_that_others_serve()
        return Mail()
