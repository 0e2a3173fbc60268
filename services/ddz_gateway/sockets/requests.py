"""A player's requests: one in flight at a time, and each answered once."""

import asyncio
from math import inf

from ddz_gateway.sockets.channel import Subscriber
from ddz_gateway.sockets.client import Client, SessionRequest
from ddz_gateway.sockets.in_flight import InFlight
from ddz_gateway.sockets.lobby import Lobby
from ddz_gateway.sockets.senders import Senders
from ddz_protocol.internal.commands import AskLobby, AskTable, SayPhrase
from ddz_protocol.internal.deliveries import Answer
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Daily, Join, LobbyRequest, Practice, Ready, Say, Sync
from ddz_runtime.timing.stopwatch import Asked


class Requests:
    """`seat` is always the player's session, which says how much of a table they have been sent."""

    def __init__(self, client: Client, epoch: int, lobby: Lobby, senders: Senders) -> None:
        self.in_flight: InFlight | None = None
        # When the request in flight was started.
        self.asked_at = inf
        self._client, self._lobby, self._senders = client, lobby, senders
        self._epoch, self._counter = epoch, 0
        self._clock = asyncio.get_running_loop().time

    def start_next(self, seat: Subscriber) -> None:
        if self.in_flight and self.in_flight.has_missed_its_frame(seat):
            self.answer(to_text(frames.Ok()))
        while self._client.backlog and self.in_flight is None:
            self._start(self._client.backlog.popleft(), seat)

    def take_answer(self, answer: Answer, seat: Subscriber) -> bool:
        """Returns whether it was the one that was awaited."""
        in_flight = self.in_flight
        is_latest = answer.epoch == self._epoch and answer.counter == self._counter
        if not (is_latest and in_flight and in_flight.command):
            return False
        if answer.hints and answer.hints.plays and seat.channel and not seat.seq:
            return False  # The table comes before its hints. They are asked for again.
        in_flight.command.sender.answered(in_flight.command)
        told_before, is_move = answer.repeat, True
        if isinstance(in_flight.request, LobbyRequest):
            told_before, is_move = self._lobby.note_answer(in_flight.request, answer), False
        if self._senders.stopwatch.wants(self.asked_at, self._clock(), is_move):
            self._senders.stopwatch.describe(self._as_asked(in_flight, seat))
        if frame := in_flight.take_answer(answer, told_before):
            self.answer(to_text(frame))
        return True

    def give_up(self, seat: Subscriber) -> None:
        """The request in flight has had its time."""
        if (in_flight := self.in_flight) is None:
            return
        if in_flight.command:
            in_flight.command.sender.withdraw(in_flight.command)
        self._senders.stopwatch.give_up(self._as_asked(in_flight, seat))
        request = in_flight.request
        if isinstance(request, LobbyRequest) and not seat.seq:
            self._lobby.note_no_answer(request, may_open_table=in_flight.awaits == "answer first")
        self.answer(to_text(frames.Error.of(Refusal.UNAVAILABLE)))

    def answer(self, frame: str) -> None:
        """Every request ends here."""
        in_flight, self.in_flight, self.asked_at = self.in_flight, None, inf
        assert in_flight is not None
        self._client.send(frames.answering(frame, in_flight.request.id))

    def _as_asked(self, in_flight: InFlight, seat: Subscriber) -> Asked:
        table, command = seat.channel.table if seat.channel else None, in_flight.command
        copies, sent_at = (command.copies, command.sent_at) if command else (0, 0)
        times = self.asked_at, sent_at, self._clock()
        return Asked(in_flight.request.type, seat.player, table, copies, *times)

    def _start(self, request: SessionRequest, seat: Subscriber) -> None:
        senders, self.asked_at = self._senders, self._clock()
        in_flight = self.in_flight = InFlight(request, "answer")
        if isinstance(request, Sync):
            in_flight.awaits = seat.needs = "snapshot"
            if seat.channel:
                seat.channel.serve(seat)
            else:
                self.answer(to_text(frames.Error.of(Refusal.NOT_SEATED)))
            return
        self._counter += 1
        stamp = (senders.gateway, self._client.player, self._epoch, self._counter)
        if isinstance(request, LobbyRequest):
            self._lobby.note_request()
            in_flight.command = senders.lobby.send(AskLobby(*stamp, request, self._lobby.last_game))
            if isinstance(request, (Join, Practice, Daily, Ready)) and not seat.channel:
                in_flight.awaits = "answer first"
        elif isinstance(request, Say):
            in_flight.command = senders.of_table(request.table).send(SayPhrase(*stamp, request))
        else:
            in_flight.command = senders.of_table(request.table).send(AskTable(*stamp, request))
