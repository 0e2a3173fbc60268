"""One table's frames, in order, for all of its players and watchers at this gateway.

Events come through the broker, which may lose, repeat or reorder them. The channel reads whatever
is missing, and every snapshot, from the table's shard. `channels.py` makes those calls.
"""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from ddz_gateway.sockets.client import Client
from ddz_protocol.internal.deliveries import Events
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Close
from ddz_protocol.public.frames import WatcherCount
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_store import policy
from ddz_store.shard.readings import Query, Reading
from ddz_table_state.state import read_state
from ddz_table_state.views import table_frame

# No later event reveals the loss of the last one, so a table that is silent this long is read.
_QUIET_SECONDS = 2.0
# A watched table is read this often, which renews the watchers' places.
_WATCHED_SECONDS = 1.0
# However many watchers come and go, they cause no more readings than this allows.
_LEAST_WATCHED_SECONDS = 0.2
# A table that is still missing after this long has probably been lost, or has expired.
_DEAL_SECONDS = 15.0
_EVENTS_KEPT = 16


class Subscriber:
    """A player or a watcher, with how much of a table its client has been sent."""

    def __init__(self, client: Client, player: str | None) -> None:
        self.client, self.player = client, player
        self.channel: Channel | None = None
        # Of the last frame that it was sent, or 0; and the count of watchers that it was told.
        self.seq = self.watchers = 0
        self.wants_snapshot = True

    def is_paused(self) -> bool:
        """While true it is sent nothing. Afterwards it must call `Channel.serve`."""
        return False

    def send(self, frame: str) -> None:
        self.client.send(frame)

    def show_snapshot(self, frame: str) -> None:
        self.send(frame)

    def show_event(self, frame: str) -> None:
        self.send(frame)

    def reconnect(self) -> None:
        """For whatever only a new socket, and its `welcome`, can set right."""
        self.client.close(Close.RESTARTING, "reconnect")

    def lose_table(self) -> None:
        self.reconnect()

    def refuse_place(self) -> None:
        """Only a watcher is ever refused."""

    def leave_channel(self) -> None:
        if self.channel:
            self.channel.leave(self)
        self.channel, self.seq, self.wants_snapshot = None, 0, True


class Asked(NamedTuple):
    """A channel as it was when its shard was asked. The reading may be older than any later one."""

    query: Query
    seq: int
    newcomers: list[Subscriber]
    wanting_snapshots: list[Subscriber]


class Channel:
    def __init__(self, table: str, read_now: Callable[["Channel"], None]) -> None:
        self.table = table
        self.read_at = 0.0
        self._read_now = read_now
        self._clock = asyncio.get_running_loop().time
        # Dicts as ordered sets. A watcher is a newcomer until the shard has given it a place.
        self._subscribers: dict[Subscriber, None] = {}
        self._newcomers: dict[Subscriber, None] = {}
        # The table's latest `seq` that is known here, and by `seq` the events that led up to it.
        self._seq = 0
        self._events: dict[int, str] = {}
        # How many watch at all gateways; and how many places the shard last held for this one.
        self._watchers = self._places = 0
        self._opened_at = self._clock()
        self._asked_at = self._counted_at = float("-inf")

    @property
    def is_unused(self) -> bool:
        return not (self._subscribers or self._newcomers or self._places)

    def join(self, subscriber: Subscriber) -> None:
        subscriber.channel = self
        if subscriber.player:
            self._subscribers[subscriber] = None
            self._read_now(self)
        else:
            self._newcomers[subscriber] = None
            self._read_for_watchers()

    def leave(self, subscriber: Subscriber) -> None:
        self._subscribers.pop(subscriber, None)
        self._newcomers.pop(subscriber, None)
        if not subscriber.player:
            self._read_for_watchers()

    def take_events(self, events: Events) -> None:
        # With watchers here, the count and the next reading follow the clock and not the events.
        if events.seq > self._seq and not self._places:
            self._watchers = events.watchers
            if not self._newcomers:
                self.read_at = self._clock() + _QUIET_SECONDS
        self._keep(events.seq, events.frames)
        for subscriber in list(self._subscribers):
            self.serve(subscriber)

    def tell_watchers(self, frame: str) -> None:
        for subscriber in self._subscribers:
            if subscriber.seq and not subscriber.player:
                subscriber.send(frame)

    def serve(self, subscriber: Subscriber) -> None:
        """Send it all that it lacks, or have the shard read for that."""
        while subscriber.wants_snapshot or subscriber.seq < self._seq:
            if subscriber.channel is not self or subscriber.is_paused():
                return
            event = self._events.get(subscriber.seq + 1)
            if subscriber.wants_snapshot or event is None:
                self._read_now(self)
                return
            subscriber.seq += 1
            subscriber.show_event(event)
        if subscriber.watchers != self._watchers and not subscriber.is_paused():
            subscriber.watchers = self._watchers
            subscriber.send(to_text(WatcherCount(self.table, self._watchers)))

    def ask(self, gateway: str, most_watchers: int) -> Asked:
        subscribers, newcomers = self._subscribers, list(self._newcomers)
        present = sum(not one.player for one in subscribers)
        wanting = [one for one in subscribers if one.wants_snapshot] + newcomers
        query = Query(
            id=self.table,
            after_seq=min((one.seq for one in subscribers if one.seq), default=None),
            with_state=bool(wanting),
            gateway=gateway if present or newcomers or self._places else None,
            present=present,
            asking=len(newcomers),
            most=most_watchers,
        )
        self._places, self._asked_at = present + len(newcomers), self._clock()
        self.read_at = self._asked_at + (_WATCHED_SECONDS if self._places else _QUIET_SECONDS)
        return Asked(query, self._seq, newcomers, wanting)

    def take_reading(self, asked: Asked, reading: Reading | None) -> None:
        if reading is None:
            self._miss_table(was_dealt=asked.seq > 0)
            return
        if reading.seq < asked.seq:
            metrics.REDIS_ROLLBACKS.inc()
            log.error("Redis has less than a socket has seen", table=self.table)
            self._seq, self._events = 0, {}
            for subscriber in list(self._subscribers):
                subscriber.reconnect()
            return
        self._keep(reading.seq, reading.events)
        # While a crowd gathers, each of its members is not told of every other.
        if self._asked_at - self._counted_at > _WATCHED_SECONDS - _LEAST_WATCHED_SECONDS:
            self._watchers = reading.watchers
            self._counted_at = self._asked_at if self._places else self._counted_at
        self._admit(asked.newcomers, reading.admitted)
        snapshot_for = cache(partial(_snapshot, self.table, reading))
        for subscriber in asked.wanting_snapshots:
            if subscriber.channel is self and not subscriber.is_paused():
                _show_table(subscriber, reading, snapshot_for(subscriber.player))
        for subscriber in list(self._subscribers):
            # The shard keeps only a few events. Whoever has missed more starts from a snapshot.
            if subscriber.seq < reading.seq and subscriber.seq + 1 not in self._events:
                subscriber.wants_snapshot = True
            self.serve(subscriber)

    def _keep(self, seq: int, events: list[str]) -> None:
        kept = self._events
        for number, event in enumerate(events, seq - len(events) + 1):
            kept[number] = event
        self._seq = max(self._seq, seq)
        while len(kept) > _EVENTS_KEPT:
            del kept[min(kept)]

    def _admit(self, newcomers: list[Subscriber], places: int) -> None:
        still_here = [watcher for watcher in newcomers if watcher in self._newcomers]
        for watcher in still_here[:places]:
            self._subscribers[watcher] = self._newcomers.pop(watcher)
        for watcher in still_here[places:]:
            watcher.refuse_place()

    def _miss_table(self, was_dealt: bool) -> None:
        if was_dealt or self._clock() - self._opened_at > _DEAL_SECONDS:
            self._seq, self._events = 0, {}
            for subscriber in [*self._subscribers, *self._newcomers]:
                subscriber.lose_table()
        elif self._newcomers:
            self._read_for_watchers()  # A worker announces a deal only to the players.

    def _read_for_watchers(self) -> None:
        self.read_at = min(self.read_at, self._asked_at + _LEAST_WATCHED_SECONDS)
        if self.read_at <= self._clock():
            self._read_now(self)


def _snapshot(table: str, reading: Reading, player: str | None) -> str | None:
    """None for a table that was aborted, is damaged, or is in a mode of a newer release."""
    if reading.settled and not reading.events:
        return None
    try:
        state, room, seq = read_state(reading.state or ""), reading.room or "", reading.shown_seq
        seat = reading.players.index(player) if player else None
        frame = table_frame(state, seat, table=table, room=room, seq=seq, now=reading.now)
    except Exception:
        return None
    return to_text(frame)


def _show_table(subscriber: Subscriber, reading: Reading, snapshot: str | None) -> None:
    if snapshot:
        subscriber.seq, subscriber.watchers = reading.shown_seq, 0
        subscriber.wants_snapshot = False
        subscriber.show_snapshot(snapshot)
    elif (reading.schema or 0) > policy.SCHEMA:
        subscriber.reconnect()  # During an upgrade, the next socket may reach a newer gateway.
    else:
        subscriber.lose_table()
