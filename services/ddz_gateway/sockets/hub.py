"""All of a gateway's sockets: who is on which, and the deliveries that come for them."""

import asyncio
from itertools import count
from typing import Protocol

from msgspec.json import Decoder

from ddz_gateway.reviews import Reviews
from ddz_gateway.sockets.admission import Admission
from ddz_gateway.sockets.command_sender import LOBBY_PACE, CommandSender
from ddz_gateway.sockets.deadlines import Deadlines
from ddz_gateway.sockets.lease import Lease
from ddz_gateway.sockets.presence import Presence
from ddz_gateway.sockets.reconciler import Reconciler
from ddz_gateway.sockets.session import Client, Session, Wiring
from ddz_gateway.sockets.table_senders import TableSenders
from ddz_gateway.sockets.watching.watchers import Watchers
from ddz_protocol.internal.deliveries import (
    CutOff,
    Delivery,
    Events,
    PublicSnapshot,
    Replaced,
    Reviewed,
    Talk,
)
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.frames import Notice
from ddz_protocol.public.requests import Hello
from ddz_runtime.bus.queues import (
    MATCHMAKING,
    MAX_BATCH,
    Mail,
    gateway_queue,
    new_gateway_id,
)
from ddz_runtime.bus.worker import Worker
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context
from ddz_store.home.sockets import Arrival

_Incoming = Delivery | PublicSnapshot | CutOff | Reviewed


class Caller(Client, Protocol):
    """A client that has connected, and may not have been welcomed yet."""

    def welcome(self, arrival: Arrival, session: Session) -> None: ...


class Hub:
    def __init__(self, context: Context) -> None:
        self.settings = context.settings
        self.id = new_gateway_id(context.random)
        metrics.SOCKET_LIMIT.set(self.settings.max_sockets)
        self._bus = context.bus
        self._sessions: dict[str, Session] = {}
        self._wiring = Wiring(
            self.id,
            lobby=CommandSender(
                context.bus, MATCHMAKING, LOBBY_PACE, self._sessions, context.random
            ),
            tables=TableSenders(context.bus, self._sessions, context.random),
            deadlines=Deadlines(self.settings.answer_seconds, Session.give_up),
        )
        self.watchers = Watchers(context, self.id, self._wiring.tables)
        self.reviews = Reviews(context.bus, self.id)
        self._socket_numbers = count(1)
        self._callers: dict[int, Caller] = {}
        self._admission = Admission(self.settings, self._turn_out)
        self._greeted: set[int] = set()
        self._presence = Presence(context.store, self.id, self._on_hello)
        self._reconciler = Reconciler(context.store, self._sessions)
        self._lease = Lease(context, self._wiring, self._sessions, self._close_sockets)
        self._evictions: asyncio.Queue[tuple[str, Replaced]] = asyncio.Queue(MAX_BATCH)

    @property
    def ready(self) -> bool:
        return self._lease.is_serving

    @property
    def is_cut_off(self) -> bool:
        return self._lease.is_cut_off

    @property
    def can_greet(self) -> bool:
        return self._lease.can_greet

    @property
    def notice(self) -> Notice | None:
        return self._lease.notice if self._lease.notice != Notice() else None

    async def run(self) -> None:
        wiring = self._wiring
        deliveries: Decoder[_Incoming] = Decoder(_Incoming)
        inbox = Worker(self._bus, gateway_queue(self.id), deliveries, self._deliver)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(inbox.run())
            tasks.create_task(wiring.lobby.run())
            tasks.create_task(wiring.tables.run())
            tasks.create_task(wiring.deadlines.run())
            tasks.create_task(self._presence.report_changes())
            tasks.create_task(self._lease.run())
            tasks.create_task(self._reconciler.run())
            tasks.create_task(self.watchers.run())
            tasks.create_task(self._announce_evictions())

    async def shut_down(self) -> None:
        """Send every client elsewhere. This is no `leave`: their seats wait out the grace."""
        self._lease.give_up()
        self._close_sockets("restarting")
        await self._presence.flush()

    def make_room(self, address: str) -> str | None:
        """For a new socket. Returns why not, where there is none."""
        return self._admission.make_room(address)

    def admit(self, caller: Caller, address: str) -> int:
        """Returns the number by which its socket is known from now on."""
        socket = next(self._socket_numbers)
        self._callers[socket] = caller
        self._admission.add(socket, address)
        metrics.SOCKETS.inc()
        return socket

    def greet(self, socket: int, hello: Hello) -> None:
        if not self._admission.take_hello(socket):
            self._turn_out(socket)
        elif self._lease.can_greet:
            self._greeted.add(socket)
            self._presence.open(socket, hello)
        else:
            self._on_hello(socket, Refusal.UNAVAILABLE)

    def release(self, socket: int, session: Session | None) -> None:
        del self._callers[socket]
        self._admission.remove(socket)
        metrics.SOCKETS.dec()
        # Also where `hello` got no reply: Redis may have registered the socket all the same.
        if socket in self._greeted:
            self._greeted.remove(socket)
            self._presence.close(socket)
        if session:
            if position := session.position:
                log.info("socket closed in a game", table=position.id, player=session.player)
            del self._sessions[session.player]
            session.end()

    def _turn_out(self, socket: int) -> None:
        self._callers[socket].close(Close.TRY_AGAIN, "there is no room for this socket")

    def _close_sockets(self, reason: str) -> None:
        for caller in list(self._callers.values()):
            caller.close(Close.RESTARTING, reason)

    async def _deliver(self, deliveries: list[_Incoming]) -> Mail:
        audiences = self.watchers.audiences
        for delivery in deliveries:
            if isinstance(delivery, (Events, Talk)):
                for player in delivery.players:
                    if session := self._sessions.get(player):
                        session.deliver(delivery)
                if audience := audiences.get(delivery.table):
                    audience.deliver(delivery)
            elif isinstance(delivery, PublicSnapshot):
                if audience := audiences.get(delivery.table):
                    audience.deliver(delivery)
            elif isinstance(delivery, Reviewed):
                self.reviews.deliver(delivery)
            elif isinstance(delivery, CutOff):
                self._lease.hear_that_others_serve()
            elif session := self._sessions.get(delivery.player):
                session.deliver(delivery)
        return Mail()

    def _on_hello(self, socket: int, arrival: Arrival | Refusal) -> None:
        if isinstance(arrival, Arrival):
            self._evict_older_socket(arrival)
        caller = self._callers.get(socket)
        if caller is None:
            return
        if isinstance(arrival, Arrival):
            session = Session(caller, self._wiring, socket, arrival)
            self._sessions[session.player] = session
            if arrival.table:
                log.info("socket opened in a game", table=arrival.table, player=session.player)
            caller.welcome(arrival, session)
        elif arrival == Refusal.UNAVAILABLE:
            caller.close(Close.TRY_AGAIN, "cannot check the token now")
        elif arrival == Refusal.RATE_LIMITED:
            caller.close(Close.TRY_AGAIN, "this account reconnects too often")
        else:
            caller.reject(arrival)

    def _evict_older_socket(self, arrival: Arrival) -> None:
        replaced = Replaced(player=arrival.account.id, epoch=arrival.epoch)
        if session := self._sessions.get(replaced.player):
            self._callers[session.socket].close(Close.REPLACED, "replaced by a newer socket")
        # If there is no room for it, the other gateway finds out when it next reconciles.
        if arrival.old_gateway and arrival.old_gateway != self.id and not self._evictions.full():
            self._evictions.put_nowait((arrival.old_gateway, replaced))

    async def _announce_evictions(self) -> None:
        while True:
            evictions = [await self._evictions.get()]
            evictions += [self._evictions.get_nowait() for _ in range(self._evictions.qsize())]
            mail = Mail()
            for gateway, replaced in evictions:
                mail.add(gateway_queue(gateway), replaced)
            await self._bus.post(mail)
