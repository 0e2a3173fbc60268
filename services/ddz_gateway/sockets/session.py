"""A player's socket after `welcome`: one request in flight at a time, and frames out in order."""

import asyncio
from collections import deque
from dataclasses import dataclass
from math import inf

from ddz_gateway.sockets.channel import Subscriber
from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.command_sender import CommandSender
from ddz_gateway.sockets.in_flight import InFlight, SessionRequest
from ddz_gateway.sockets.lobby import Lobby
from ddz_gateway.sockets.table_senders import TableSenders
from ddz_protocol.internal.commands import AskLobby, AskTable, SayPhrase, shard_of
from ddz_protocol.internal.deliveries import Answer, Talk
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.requests import LobbyRequest, Say, Sync, TableRequest
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_store.home.sockets import Arrival, Standing

# Timing every request would add a fiftieth to its cost.
_TIME_ONE_IN = 4


@dataclass(frozen=True)
class Wiring:
    """What all the sessions of a gateway share."""

    gateway: str
    lobby: CommandSender
    tables: TableSenders
    channels: Channels


class Session(Subscriber):
    player: str

    def __init__(self, client: Client, wiring: Wiring, arrival: Arrival) -> None:
        super().__init__(client, arrival.account.id)
        self.epoch = arrival.epoch
        # When the request in flight was started.
        self.asked_at = inf
        self.lobby = Lobby(client.send, arrival)
        self.backlog: deque[SessionRequest] = deque()
        self._clock = asyncio.get_running_loop().time
        self._wiring = wiring
        self._counter = 0
        self._in_flight: InFlight | None = None
        self._last_game = arrival.last_game or ""
        self.follow(arrival.table or "")

    def check_home_soon(self) -> None:
        self.lobby.check_soon()

    def reconcile(self, standing: Standing) -> None:
        """Repair what the broker has lost of the lobby, given how home has this socket."""
        if standing.banned:
            self.client.reject(Refusal.BANNED)
        elif standing.latest_epoch > self.epoch:
            self.close_as_replaced()
        elif standing.latest_epoch < self.epoch:
            self.reconnect()
        else:
            self.follow(standing.newest_table or "")
            if not self.channel:
                self.lobby.show(standing)

    def close_as_replaced(self) -> None:
        self.client.close(Close.REPLACED, "replaced by a newer socket")

    def end(self) -> None:
        """The socket has closed."""
        self.backlog.clear()
        if self.channel:
            log.info("socket closed in a game", table=self.channel.table, player=self.player)
        self.leave_channel()
        if self._in_flight and self._in_flight.command:
            self._in_flight.command.abandon()
        self._in_flight, self.asked_at = None, inf

    # Requests.

    def submit(self, *requests: SessionRequest) -> None:
        self.backlog += requests
        self._start_next()

    def take_answer(self, answer: Answer) -> None:
        in_flight = self._in_flight
        is_latest = answer.epoch == self.epoch and answer.counter == self._counter
        if not (is_latest and in_flight and in_flight.command):
            return
        if answer.hints and self.channel and not self.seq:
            return  # The table comes before its hints. They are asked for again, and made afresh.
        in_flight.command.answered()
        request, told_before = in_flight.request, answer.repeat
        if isinstance(request, (TableRequest, Say)):
            if answer.counter % _TIME_ONE_IN == 0:
                metrics.MOVE_LATENCY.observe(self._clock() - self.asked_at)
        elif isinstance(request, LobbyRequest):
            told_before = self.lobby.note_answer(request, answer)
            self.follow(answer.table or "")
        if frame := in_flight.take_answer(answer, told_before):
            self._answer(to_text(frame))
        self._advance()

    def give_up(self) -> None:
        """The request in flight has had its time."""
        if (in_flight := self._in_flight) is None:
            return
        if in_flight.command:
            in_flight.command.withdraw()
        request, table = in_flight.request, self.channel and self.channel.table
        log.warning("request unanswered", table=table, player=self.player, request=request.type)
        if isinstance(request, LobbyRequest) and not self.seq:
            self.lobby.note_no_answer(request, in_flight.may_open_table)
        self._answer(to_text(frames.Error.of(Refusal.UNAVAILABLE)))
        self._advance()

    def _advance(self) -> None:
        if self.channel:
            self.channel.serve(self)
        self._start_next()

    def _start_next(self) -> None:
        if self._in_flight and self._in_flight.has_missed_its_frame(self.channel, self.seq):
            self._answer(to_text(frames.Ok()))
        while self.backlog and self._in_flight is None:
            self._start(self.backlog.popleft())

    def _start(self, request: SessionRequest) -> None:
        wiring, self.asked_at = self._wiring, self._clock()
        if isinstance(request, Sync):
            self._in_flight, self.wants_snapshot = InFlight(request), True
            if self.channel:
                self.channel.serve(self)
            else:
                self._answer(to_text(frames.Error.of(Refusal.NOT_SEATED)))
            return
        self._counter += 1
        stamp = (wiring.gateway, self.player, self.epoch, self._counter)
        if isinstance(request, TableRequest):
            command = wiring.tables.send(AskTable(*stamp, request))
        elif isinstance(request, Say):
            command = wiring.tables.send(SayPhrase(*stamp, request))
        else:
            self.lobby.note_request()
            command = wiring.lobby.send(AskLobby(*stamp, request, self._last_game))
        self._in_flight = InFlight.of(request, command, is_seated=self.channel is not None)

    def _answer(self, frame: str) -> None:
        """Every request ends here."""
        in_flight, self._in_flight, self.asked_at = self._in_flight, None, inf
        assert in_flight is not None
        self.client.send(frames.answering(frame, in_flight.request.id))

    # The player's table.

    def follow(self, table: str) -> None:
        """Join this table's channel, if it is the player's next game. Ids sort by age."""
        if self.channel is None and table > self._last_game:
            self._wiring.tables.of_shard(shard_of(table))
            self._wiring.channels.join(table, self)
            self.client.seated()

    def hear(self, talk: Talk) -> None:
        """Of the table that the client is shown; or after a game, until the next, of that game."""
        in_view = (self.seq and self.channel.table) if self.channel else self._last_game
        if talk.table == in_view:
            self.send(talk.frame)

    def is_paused(self) -> bool:
        return self._in_flight is not None and self._in_flight.comes_before_frames(self.seq)

    def show_snapshot(self, frame: str) -> None:
        self.lobby.note_table()
        if self._in_flight and self._in_flight.is_answered_by_snapshot:
            self._answer(frame)
        else:
            self.client.send(frame)
        self._start_next()

    def show_event(self, frame: str) -> None:
        channel, in_flight = self.channel, self._in_flight
        assert channel is not None
        if in_flight and in_flight.is_answered_by_event(channel.table, self.seq):
            self._answer(frame)
        else:
            self.client.send(frame)
        if frames.is_finished(frame):
            self._last_game = channel.table
            self.leave_channel()
            self.lobby.note_end_of_game()
        if in_flight:
            self._start_next()
