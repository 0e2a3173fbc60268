"""One table's frames, in order, for all of its players and watchers at this gateway.

Events come through the broker, which may lose, repeat or reorder them. Whatever is missing, and
every snapshot, is read from the table's shard by a `Refill`.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal

from ddz_gateway.sockets.client import Client
from ddz_protocol.internal.deliveries import Events
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import WatcherCount, is_redealt

# No later event reveals the loss of the last one, so a table that is silent this long is read.
_QUIET_SECONDS = 2.0
# A watched table is read this often, which renews the watchers' places.
WATCHED_SECONDS = 1.0
# However many watchers come and go, they cause no more readings than this allows.
LEAST_WATCHED_SECONDS = 0.2
_EVENTS_KEPT = 16

# What a subscriber waits for. Only a watcher needs a place, which the shard gives.
Need = Literal["place", "snapshot", "event"]


class Subscriber(ABC):
    """A player or a watcher, with how much of a table its client has been sent."""

    def __init__(self, client: Client, player: str | None) -> None:
        self.client, self.player = client, player
        self.channel: Channel | None = None
        self.needs: Need = "snapshot"
        # Of the last frame that it was sent, or 0; and the count of watchers that it was told.
        self.seq = self.watchers = 0
        # For a player's next deal, where their `welcome` is newer than what the table has.
        self.commitment: str | None = None

    def is_paused(self) -> bool:
        """While true it is sent nothing. Afterwards it must call `Channel.serve`."""
        return False

    def send(self, frame: str) -> None:
        self.client.send(frame)

    @abstractmethod
    def show(self, kind: Need, frame: str) -> None: ...

    @abstractmethod
    def lose_table(self, why: Refusal) -> None: ...

    def leave_channel(self) -> None:
        if self.channel:
            self.channel.leave(self)
        self.channel, self.seq, self.commitment = None, 0, None


class Channel:
    def __init__(self, table: str, read_now: Callable[["Channel"], None]) -> None:
        self.table = table
        self._read_now = read_now
        self._clock = asyncio.get_running_loop().time
        # A dict as an ordered set.
        self.subscribers: dict[Subscriber, None] = {}
        # The table's latest `seq` that is known here, and by `seq` the events that led up to it.
        self.seq = 0
        self.events: dict[int, str] = {}
        # How many watch at all gateways; and whether any here has, or may still hold, a place.
        self.watchers, self.is_watched = 0, False
        self.opened_at = self.read_at = self._clock()
        self.asked_at = self.counted_at = float("-inf")

    def join(self, subscriber: Subscriber) -> None:
        self.subscribers[subscriber], subscriber.channel = None, self
        if subscriber.player:
            subscriber.needs = "snapshot"
            self._read_now(self)
        else:
            subscriber.needs, self.is_watched = "place", True
            self.read_for_watchers()

    def leave(self, subscriber: Subscriber) -> None:
        del self.subscribers[subscriber]
        if not subscriber.player:
            self.read_for_watchers()

    def take_events(self, events: Events) -> None:
        # With watchers here, the count and the next reading follow the clock and not the events.
        if events.seq > self.seq and not self.is_watched:
            self.watchers, self.read_at = events.watchers, self._clock() + _QUIET_SECONDS
        self.keep(events.seq, events.frames)
        for subscriber in list(self.subscribers):
            self.serve(subscriber)

    def tell_watchers(self, frame: str) -> None:
        for subscriber in self.subscribers:
            if subscriber.seq and not subscriber.player:
                subscriber.send(frame)

    def keep(self, seq: int, events: list[str]) -> None:
        self.events.update(enumerate(events, seq - len(events) + 1))
        self.seq = max(self.seq, seq)
        while len(self.events) > _EVENTS_KEPT:
            del self.events[next(iter(self.events))]

    def serve(self, subscriber: Subscriber) -> None:
        """Sends the subscriber the frames that it lacks, or asks for them from the shard."""
        while subscriber.needs != "event" or subscriber.seq < self.seq:
            if subscriber.channel is not self or subscriber.is_paused():
                return
            event = self.events.get(subscriber.seq + 1)
            if subscriber.needs != "event" or event is None:
                if subscriber.needs != "place":
                    self._read_now(self)
                return
            subscriber.seq += 1
            if is_redealt(event):
                subscriber.needs = "snapshot"
            subscriber.show("event", event)
        if subscriber.watchers != self.watchers and not subscriber.is_paused():
            subscriber.watchers = self.watchers
            subscriber.send(to_text(WatcherCount(self.table, self.watchers)))

    def note_asking(self, has_watchers: bool) -> None:
        self.is_watched, self.asked_at = has_watchers, self._clock()
        self.read_at = self.asked_at + (WATCHED_SECONDS if has_watchers else _QUIET_SECONDS)

    def read_for_watchers(self) -> None:
        self.read_at = min(self.read_at, self.asked_at + LEAST_WATCHED_SECONDS)
        if self.read_at <= self._clock():
            self._read_now(self)
