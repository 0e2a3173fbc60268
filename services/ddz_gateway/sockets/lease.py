"""Proves to Redis that this gateway reaches both servers, and notices when it alone does not."""

import asyncio
from contextlib import suppress
from math import inf

from ddz_gateway.sockets.admission import Admission
from ddz_gateway.sockets.senders import Senders
from ddz_gateway.sockets.session import Session
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_text
from ddz_protocol.public.frames import Notice
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context
from ddz_store.home import presence
from ddz_store.policy import AILING_MS, CUT_OFF_MS

_TICK_SECONDS = 0.25
# Silence is counted in ticks, so that a stall of this process is not taken for a lost link.
_TICKS_TO_LOSE_A_LINK = round(CUT_OFF_MS / 1000 / _TICK_SECONDS)


class Lease:
    def __init__(
        self, context: Context, senders: Senders, sessions: dict[str, Session], sockets: Admission
    ) -> None:
        # Whether the last renewal worked.
        self._renewed = False
        # Set while this gateway lacks a server that another has, so that players are better there.
        self.is_cut_off = False
        self.notice = Notice()
        self._context = context
        self._senders = senders
        self._sessions = sessions
        self._sockets = sockets
        self._heard_at = self._rest_until = -inf
        self._ticks_without_broker: float = _TICKS_TO_LOSE_A_LINK
        self._ticks_without_redis = _TICKS_TO_LOSE_A_LINK
        self._others_serve = self._has_served = False
        self._rollback: str | None = None

    @property
    def can_greet(self) -> bool:
        return self._renewed and not self.is_cut_off and not self._lost_redis

    @property
    def is_serving(self) -> bool:
        return self.can_greet and not self._lost_broker

    def hear_that_others_serve(self) -> None:
        # A timer's message may come late. If this gateway has renewed since, it is out of date.
        if self._ticks_without_redis > _TICKS_TO_LOSE_A_LINK // 2:
            self._others_serve = True

    def give_up(self) -> None:
        self._renewed = False

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            renewal = tasks.create_task(self._renew())
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                if self.is_serving and not self._sockets.has_sockets.is_set():
                    await self._rest()
                quiet_ticks = self._broker_silent_seconds() / _TICK_SECONDS
                self._ticks_without_broker = min(self._ticks_without_broker + 1, quiet_ticks)
                self._ticks_without_redis += 1
                renewal = tasks.create_task(self._renew()) if renewal.done() else renewal
                self._judge()

    async def _rest(self) -> None:
        """Sleeps until a socket opens, or for the pause that the last renewal was granted."""
        if self._rest_until > asyncio.get_running_loop().time():
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._rest_until):
                    await self._sockets.has_sockets.wait()
            self._ticks_without_broker = inf  # No ticks were counted, so the clock alone decides.

    @property
    def _lost_broker(self) -> bool:
        return self._ticks_without_broker >= _TICKS_TO_LOSE_A_LINK

    @property
    def _lost_redis(self) -> bool:
        return self._ticks_without_redis >= _TICKS_TO_LOSE_A_LINK

    def _judge(self) -> None:
        if not (self._lost_broker or self._lost_redis):
            self.is_cut_off, self._has_served = False, True
        elif self._lost_broker and self._lost_redis:
            # Nobody can tell it whether others serve. Its players lose nothing by trying them.
            self._sockets.close_all("this gateway reaches neither server")
        elif self._others_serve and not self.is_cut_off:
            self.is_cut_off = True
            if self._has_served:
                lost = "RabbitMQ" if self._lost_broker else "Redis"
                log.warning(f"this gateway alone has lost {lost}; sending its players elsewhere")
            self._sockets.close_all("this gateway is cut off")

    def _broker_silent_seconds(self) -> float:
        self._heard_at = self._context.bus.heard_at or self._heard_at
        return min(asyncio.get_running_loop().time() - self._heard_at, 3600)

    async def _renew(self) -> None:
        senders, asked_at = self._senders, asyncio.get_running_loop().time()
        silent_ms = round(self._broker_silent_seconds() * 1000)
        try:
            lease = await presence.renew_lease(
                self._context.store, gateway=senders.gateway, broker_silent_ms=silent_ms
            )
        except Unavailable:
            self._renewed = False
            return
        # A renewal that failed may have taken its list of voided sockets with it.
        for player in lease.voided if self._renewed else self._sessions:
            if session := self._sessions.get(player):
                session.lobby.check_soon()
        self._renewed, self._ticks_without_redis = True, 0
        # The steady gateway may be this one, unless it has lacked the broker for most of that time.
        self._others_serve = lease.some_gateway_is_steady and silent_ms >= CUT_OFF_MS * 0.75
        if lease.rollback != self._rollback:
            self._rollback = lease.rollback
            self._sockets.close_all("the server lost recent changes")
        if (notice := lease.notice.frame()) != self.notice:
            self.notice, frame = notice, to_text(notice)
            for session in list(self._sessions.values()):
                session.send(frame)
        ages = [(senders.lobby, lease.matchmaking_heartbeat_age_ms)]
        for shard, age_ms in enumerate(lease.shard_heartbeat_ages_ms):
            ages.append((senders.of_shard(shard), age_ms))
        for sender, age_ms in ages:
            if age_ms is not None:
                sender.workers_reached(asked_at - max(0, age_ms) / 1000)
        self._rest_until = asked_at + lease.rest_ms / 1000 if silent_ms <= AILING_MS else -inf
