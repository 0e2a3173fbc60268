"""Joins the parts that serve a gateway's sockets, and hands each delivery to the part it is for."""

import asyncio

from msgspec.json import Decoder

from ddz_gateway.reviews import Reviews
from ddz_gateway.sockets.admission import Admission
from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.command_sender import LOBBY_PACE, CommandSender
from ddz_gateway.sockets.lease import Lease
from ddz_gateway.sockets.presence import Caller, Presence, send_away
from ddz_gateway.sockets.reconciler import give_up_overdue, keep_reconciling
from ddz_gateway.sockets.session import Session, Wiring
from ddz_gateway.sockets.table_senders import TableSenders
from ddz_gateway.sockets.watching.watchers import Watchers
from ddz_protocol.internal.commands import Wake, shard_of
from ddz_protocol.internal.deliveries import (
    Answer,
    CutOff,
    Delivery,
    Events,
    PartyChanged,
    Reviewed,
    Talk,
)
from ddz_protocol.public.frames import Notice
from ddz_protocol.public.requests import Hello
from ddz_runtime.bus.queues import MATCHMAKING, Mail, gateway_queue, new_gateway_id
from ddz_runtime.bus.worker import Worker
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context
from ddz_store.home.sockets import Arrival


class Hub:
    def __init__(self, context: Context) -> None:
        bus, random = context.bus, context.random
        self.settings, self.id = context.settings, new_gateway_id(random)
        self._context = context
        self._sessions: dict[str, Session] = {}
        self._wiring = wiring = Wiring(
            self.id,
            lobby=CommandSender(bus, MATCHMAKING, LOBBY_PACE, self._sessions, random),
            tables=TableSenders(bus, self._sessions, random),
            channels=Channels(context, self.id),
        )
        self.admission = Admission(self.settings)
        self.watchers = Watchers(context, wiring.channels)
        self.reviews = Reviews(bus, self.id)
        self.lease = Lease(context, wiring, self._sessions, self.admission.close_all)
        self._presence = Presence(context.store, self.id, self._welcome)

    @property
    def ready(self) -> bool:
        return self.lease.is_serving

    @property
    def is_cut_off(self) -> bool:
        return self.lease.is_cut_off

    @property
    def notice(self) -> Notice | None:
        return self.lease.notice if self.lease.notice != Notice() else None

    async def run(self) -> None:
        wiring, context = self._wiring, self._context
        deliveries: Decoder[Delivery] = Decoder(Delivery)
        inbox = Worker(context.bus, gateway_queue(self.id), deliveries, self._deliver)
        async with asyncio.TaskGroup() as tasks:
            for part in (inbox, wiring.lobby, wiring.tables, wiring.channels):
                tasks.create_task(part.run())
            for other in (self._presence, self.lease, self.watchers):
                tasks.create_task(other.run())
            tasks.create_task(give_up_overdue(self._sessions, self.settings.answer_seconds))
            tasks.create_task(keep_reconciling(context.store, self._sessions))

    async def shut_down(self) -> None:
        """Send every client elsewhere. This is no `leave`: their seats wait out the grace."""
        self.lease.give_up()
        self.admission.close_all("restarting")
        await self._presence.flush()

    def greet(self, caller: Caller, hello: Hello) -> None:
        if not self.lease.can_greet:
            send_away(caller)
        elif self.admission.take_hello(caller):
            self._presence.open(caller, hello.token)

    def release(self, caller: Caller) -> None:
        self.watchers.release(caller)
        self.admission.remove(caller)
        self._presence.close(caller)
        if caller.session:
            del self._sessions[caller.session.player]
            caller.session.end()

    def _welcome(self, caller: Caller, arrival: Arrival) -> None:
        player = arrival.account.id
        # An older socket at another gateway is closed when that gateway next renews its lease.
        if older := self._sessions.get(player):
            older.close_as_replaced()
        if table := arrival.table:
            log.info("socket opened in a game", table=table, player=player)
            # The table learns of the new socket from its seating. A timer repeats this if need be.
            wake = Wake(table, seating_changed=True)
            self._wiring.tables.of_shard(shard_of(table)).send(wake).abandon()
        self._sessions[player] = Session(caller, self._wiring, arrival)
        caller.welcome(arrival, self._sessions[player])

    async def _deliver(self, deliveries: list[Delivery]) -> Mail:
        sessions, channels = self._sessions, self._wiring.channels.by_table
        for delivery in deliveries:
            match delivery:
                case Events():
                    for player in delivery.players:
                        if (session := sessions.get(player)) and not session.channel:
                            session.follow(delivery.table)
                    if channel := channels.get(delivery.table):
                        channel.take_events(delivery)
                case Answer():
                    if session := sessions.get(delivery.player):
                        session.take_answer(delivery)
                case PartyChanged():
                    if session := sessions.get(delivery.player):
                        session.check_home_soon()
                case Talk():
                    for session in filter(None, map(sessions.get, delivery.players)):
                        session.hear(delivery)
                    if channel := channels.get(delivery.table):
                        channel.tell_watchers(delivery.frame)
                case Reviewed():
                    self.reviews.deliver(delivery)
                case CutOff():
                    self.lease.hear_that_others_serve()
        return Mail()
