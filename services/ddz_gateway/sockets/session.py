"""A player's socket after `welcome`: one request in flight at a time, and frames out in order.

Each public method is an entrance: it takes one thing that happened, sends whatever that allows,
and leaves the session consistent.
"""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Protocol

from ddz_gateway.sockets.command_sender import CommandSender, PendingCommand
from ddz_gateway.sockets.deadlines import Deadlines
from ddz_gateway.sockets.feed import Feed
from ddz_gateway.sockets.in_flight import Awaiting, InFlight, SessionRequest
from ddz_gateway.sockets.table_senders import TableSenders
from ddz_party_state.views import party_frame
from ddz_protocol.internal.commands import AskLobby, AskTable, SayPhrase, SendSnapshot
from ddz_protocol.internal.deliveries import (
    Answer,
    Delivery,
    Events,
    Gone,
    PartyChanged,
    Snapshot,
    Talk,
)
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.requests import (
    Join,
    LobbyRequest,
    PartyRequest,
    Practice,
    Ready,
    Say,
    Sync,
)
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_store.home.sockets import Arrival, Standing
from ddz_store.shard.checks import Position, Progress

# A socket that waits for something, and hears nothing for this long, is reconciled with Redis.
_QUIET_SECONDS = 2.0
# Any other is this seldom, so that idle players cost home next to nothing.
_IDLE_SECONDS = 60.0
# Timing every request would add a fiftieth to its cost.
_TIME_ONE_IN = 4


class Client(Protocol):
    """The far end of a session."""

    def send(self, frame: str) -> None: ...
    def answer(self, frame: str, request_id: str | None) -> None: ...
    def seated(self) -> None: ...
    def reject(self, refusal: Refusal) -> None: ...
    def close(self, code: Close, reason: str) -> None: ...


@dataclass(frozen=True)
class Wiring:
    """What all the sessions of a gateway share."""

    gateway: str
    lobby: CommandSender
    tables: TableSenders
    deadlines: Deadlines["Session"]


class Session:
    def __init__(self, client: Client, wiring: Wiring, socket: int, arrival: Arrival) -> None:
        self.socket = socket
        self.player = arrival.account.id
        self.epoch = arrival.epoch
        self._client = client
        self._wiring = wiring
        self._clock = asyncio.get_running_loop().time
        self._counter = 0
        self._backlog: deque[SessionRequest] = deque()
        self._in_flight: InFlight | None = None
        self._last_game = arrival.last_game or ""
        self._feed: Feed | None = None
        self._snapshot_request: PendingCommand | None = None
        # What the client knows of its friends' table: the last `party` frame, or else its code.
        self._party = arrival.party
        # Whether something may happen to the player at home that no frame is sure to tell of.
        self._expects_news = bool(arrival.party or (arrival.room and not arrival.table))
        self._lobby_outcome_unknown = False
        # The reconciler reads these of every socket five times a second, so they are no properties.
        self.check_table_at = self.check_home_at = 0.0
        if not arrival.party:
            self.put_off_home_check()
        # A lobby request that was answered `unavailable`: if it is repeated, its real answer is
        # still owed. If it was a join, `queued` is owed too, should it lead to a table.
        self._unconfirmed_id: str | None = None
        self._unconfirmed_room: str | None = None
        self._follow(arrival.table or "")

    @property
    def position(self) -> Position | None:
        return Position(self._feed.table, self._feed.seq) if self._feed else None

    @property
    def backlog_size(self) -> int:
        return len(self._backlog)

    @property
    def _table_in_view(self) -> str | None:
        """The player's table once they have been shown it; and then, until the next, its end."""
        if self._feed is None:
            return self._last_game
        return self._feed.table if self._feed.seq else None

    def check_home_soon(self) -> None:
        self.check_home_at = 0

    def put_off_home_check(self) -> None:
        is_watchful = self._expects_news and not self._feed
        self.check_home_at = self._clock() + (_QUIET_SECONDS if is_watchful else _IDLE_SECONDS)

    def submit(self, *requests: SessionRequest) -> None:
        self._backlog += requests
        self._advance()

    def show_notice(self, frame: str) -> None:
        self._client.send(frame)

    def deliver(self, delivery: Delivery) -> None:
        if isinstance(delivery, Events):
            if self._pass_on_at_once(delivery):
                return
            if feed := self._follow(delivery.table):
                feed.offer_events(delivery.first_seq, delivery.frames)
                if delivery.first_seq + len(delivery.frames) > feed.seq:  # Or it is an old copy.
                    feed.watchers = delivery.watchers
        elif isinstance(delivery, Answer):
            self._take_answer(delivery)
        elif isinstance(delivery, Snapshot):
            if delivery.epoch >= self.epoch and (feed := self._follow(delivery.table)):
                feed.offer_snapshot(delivery.seq, delivery.frame)
                if feed.wants_snapshot:
                    feed.watchers = delivery.watchers
        elif isinstance(delivery, Talk):
            if delivery.table == self._table_in_view:
                self._client.send(delivery.frame)
        elif isinstance(delivery, PartyChanged):
            self.check_home_soon()
        elif isinstance(delivery, Gone):
            if self._feed and self._feed.table == delivery.table:
                self._close_to_reconnect()
        elif delivery.epoch > self.epoch:
            self._close_as_replaced()
        self._advance()

    def reconcile_home(self, standing: Standing) -> None:
        """Repair what the bus has lost of the lobby, given how home has this socket."""
        if standing.banned:
            self._client.reject(Refusal.BANNED)
        elif standing.latest_epoch > self.epoch:
            self._close_as_replaced()
        elif standing.latest_epoch < self.epoch:
            self._close_to_reconnect()
        else:
            self._follow(standing.newest_table or "")
            self._advance()
            self._show_party(standing)
            is_waiting = standing.is_waiting or self._lobby_outcome_unknown
            self._expects_news = bool(self._party or is_waiting)
            if self._expects_news and not self._feed:
                self._expect_news()

    def reconcile_table(self, asked: Position, progress: Progress | None) -> None:
        """Repair what the bus has lost of the table, given how far its shard says that it is."""
        feed = self._feed
        if not (feed and feed.table == asked.id):
            return
        self.check_table_at = self._clock() + _QUIET_SECONDS
        if progress is None:
            feed.wants_snapshot = True  # A worker will find out what has become of it.
        elif progress.seq < asked.seq:
            metrics.REDIS_ROLLBACKS.inc()
            log.error("Redis has less than a socket has seen", table=asked.id, player=self.player)
            self._close_to_reconnect()
        else:
            feed.catch_up(progress.seq, progress.missed_events)
            feed.watchers = progress.watchers
        self._advance()

    def give_up(self) -> None:
        """The request in flight has had its time."""
        in_flight = self._in_flight
        assert in_flight is not None  # Answering a request ends its deadline.
        if in_flight.command:
            in_flight.command.withdraw()
        request, feed = in_flight.request, self._feed
        table = feed and feed.table
        log.warning("request unanswered", table=table, player=self.player, request=request.type)
        if isinstance(request, LobbyRequest) and not (feed and feed.seq):
            self._unconfirmed_id = request.id
        if isinstance(request, Join) and in_flight.may_open_table:
            self._unconfirmed_room = request.room
        self._answer(to_text(frames.Error.of(Refusal.UNAVAILABLE)))
        self._advance()

    def end(self) -> None:
        """The socket has closed."""
        self._backlog.clear()
        self._feed = None
        self._mind_snapshot_request()
        if in_flight := self._in_flight:
            self._in_flight = None
            self._wiring.deadlines.stop(self)
            if in_flight.command:
                in_flight.command.abandon()

    def _advance(self) -> None:
        """Send what can be sent, and start the next request."""
        if self._feed:
            self._send_table_frames(self._feed)
            self._mind_snapshot_request()
        in_flight, feed = self._in_flight, self._feed
        # The awaited frame went out before the worker's answer came, or a snapshot covered it.
        if in_flight and in_flight.awaiting is Awaiting.FRAME:
            is_to_come = feed and feed.table == in_flight.table and feed.seq < in_flight.seq
            if not is_to_come:
                self._answer(to_text(frames.Ok()))
        while self._backlog and self._in_flight is None:
            self._start(self._backlog.popleft())

    def _start(self, request: SessionRequest) -> None:
        wiring = self._wiring
        wiring.deadlines.start(self)
        if isinstance(request, Sync):
            self._in_flight = InFlight(request, Awaiting.SNAPSHOT)
            if self._feed:
                self._feed.wants_snapshot = True
                self._mind_snapshot_request()
            else:
                self._answer(to_text(frames.Error.of(Refusal.NOT_SEATED)))
            return
        self._counter += 1
        stamp = (wiring.gateway, self.player, self.epoch, self._counter)
        if isinstance(request, LobbyRequest):
            self._lobby_outcome_unknown = True
            self._expect_news()
            command = wiring.lobby.send(AskLobby(*stamp, request, self._last_game))
        elif isinstance(request, Say):
            command = wiring.tables.send(SayPhrase(*stamp, request))
        else:
            command = wiring.tables.send(AskTable(*stamp, request))
        may_open_table = not self._feed and isinstance(request, Join | Practice | Ready)
        self._in_flight = InFlight(request, Awaiting.WORKER, command, may_open_table)

    def _take_answer(self, answer: Answer) -> None:
        in_flight = self._in_flight
        is_latest = answer.epoch == self.epoch and answer.counter == self._counter
        if not (is_latest and in_flight and in_flight.command):
            return
        if answer.hints and self._feed and not self._feed.seq:
            return  # The table comes before its hints. They are asked for again, and made afresh.
        in_flight.command.answered()
        request = in_flight.request
        told_before = answer.repeat and request.id != self._unconfirmed_id
        if isinstance(request, LobbyRequest):
            self._lobby_outcome_unknown = False
            self._expect_news()
            if not (answer.refusal or told_before):
                self._unconfirmed_room = self._unconfirmed_id = None
            if self._party or isinstance(request, PartyRequest):
                self.check_home_soon()
        elif answer.counter % _TIME_ONE_IN == 0:
            metrics.MOVE_LATENCY.observe(self._wiring.deadlines.waited(self))
        if answer.table:
            self._follow(answer.table)
        if frame := in_flight.take_answer(answer, told_before):
            self._answer(to_text(frame))

    def _answer(self, frame: str) -> None:
        """Every request ends here."""
        in_flight, self._in_flight = self._in_flight, None
        assert in_flight is not None
        self._wiring.deadlines.stop(self)
        self._client.answer(frame, in_flight.request.id)

    def _expect_news(self) -> None:
        self._expects_news = True
        self.check_home_at = min(self.check_home_at, self._clock() + _QUIET_SECONDS)

    def _follow(self, table: str) -> Feed | None:
        """The feed for this table, starting one if it is the player's next. Ids sort by age."""
        if self._feed is None and table > self._last_game:
            self._feed = Feed(table)
            self._client.seated()
        return self._feed if self._feed and self._feed.table == table else None

    def _pass_on_at_once(self, events: Events) -> bool:
        """The short way for most events: one alone, next in order, with nothing to wait for."""
        table, seq, frame = events.table, events.first_seq, events.frames[0]
        if len(events.frames) > 1 or self._backlog or frames.is_finished(frame):
            return False
        if self._in_flight and not self._in_flight.is_answered_by_event(table, seq):
            return False
        feed = self._feed
        if not (feed and feed.watchers == events.watchers and feed.skip_to(table, seq)):
            return False
        self._send_event(table, seq, frame)
        return True

    def _send_table_frames(self, feed: Feed) -> None:
        if self._in_flight and self._in_flight.holds_back_frames(has_seen_table=feed.seq > 0):
            return
        if feed.wants_snapshot and (snapshot := feed.take_snapshot()):
            self._send_snapshot(snapshot)
        while frame := feed.take_event():
            self._send_event(feed.table, feed.seq, frame)
            if frames.is_finished(frame):
                self._last_game, self._feed = feed.table, None
                if self._party:
                    self.check_home_soon()
                elif self._lobby_outcome_unknown:
                    self._expect_news()
                return
        if frame := feed.take_watcher_count():
            self._client.send(frame)
        if feed.has_gap:
            self.check_table_at = 0

    def _send_event(self, table: str, seq: int, frame: str) -> None:
        if self._in_flight and self._in_flight.is_answered_by_event(table, seq):
            self._answer(frame)
        else:
            self._client.send(frame)
        self.check_table_at = self._clock() + _QUIET_SECONDS

    def _send_snapshot(self, frame: str) -> None:
        self.check_table_at = self._clock() + _QUIET_SECONDS
        if self._unconfirmed_room:
            self._client.send(to_text(frames.Queued(self._unconfirmed_room)))
        self._unconfirmed_room = self._unconfirmed_id = None
        if self._in_flight and self._in_flight.is_answered_by_snapshot:
            self._answer(frame)
        else:
            self._client.send(frame)

    def _mind_snapshot_request(self) -> None:
        """Keep a `SendSnapshot` on its way for exactly as long as a snapshot is lacking."""
        feed, wiring = self._feed, self._wiring
        if feed and feed.lacks_snapshot:
            if self._snapshot_request is None:
                command = SendSnapshot(wiring.gateway, self.player, feed.table, self.epoch)
                self._snapshot_request = wiring.tables.send(command)
        elif self._snapshot_request:
            self._snapshot_request.withdraw()
            self._snapshot_request = None

    def _show_party(self, standing: Standing) -> None:
        """Only between games, and only where the client does not know it already."""
        shown = standing.party and party_frame(standing.party, self.player)
        if standing.party and not shown:
            return
        frame = to_text(shown) if shown else None
        if frame != self._party and not self._feed:
            self._party = frame
            self._client.send(frame or to_text(frames.PartyLeft(standing.party_left)))

    def _close_as_replaced(self) -> None:
        self._client.close(Close.REPLACED, "replaced by a newer socket")

    def _close_to_reconnect(self) -> None:
        """Redis no longer has what this socket has seen. The next `welcome` sets it right."""
        self._client.close(Close.RESTARTING, "reconnect")
