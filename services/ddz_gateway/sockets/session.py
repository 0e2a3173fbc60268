"""A player's socket after `welcome`: the table that it follows, and the order of its frames."""

from collections.abc import Callable

from ddz_gateway.sockets.channel import Need, Subscriber
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.lobby import Lobby
from ddz_gateway.sockets.requests import Requests
from ddz_gateway.sockets.senders import Senders
from ddz_protocol.internal.deliveries import Answer, Talk
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_runtime.process.logs import log
from ddz_store.home.sockets import Arrival, Standing

JoinTable = Callable[[str, Subscriber], None]


class Session(Subscriber):
    player: str

    def __init__(self, client: Client, arrival: Arrival, senders: Senders, join: JoinTable) -> None:
        super().__init__(client, arrival.account.id)
        self.epoch, self._join_table = arrival.epoch, join
        self.commitment = arrival.commitment if arrival.table else None
        self.lobby = Lobby(client.send, arrival)
        self.requests = Requests(client, arrival.epoch, self.lobby, senders)

    def follow(self, table: str | None) -> None:
        """Join this table's channel, if it is the player's next game. Ids sort by age."""
        if table and self.channel is None and table > self.lobby.last_game:
            self._join_table(table, self)

    def take_answer(self, answer: Answer) -> None:
        if self.requests.take_answer(answer, self):
            self.follow(answer.table)
            self.advance()

    def advance(self) -> None:
        """After an answer: the frames that waited for it, and then the next request."""
        if self.channel:
            self.channel.serve(self)
        self.requests.start_next(self)

    def is_paused(self) -> bool:
        in_flight = self.requests.in_flight
        return in_flight is not None and in_flight.comes_before_frames(self.seq)

    def show(self, kind: Need, frame: str) -> None:
        channel, in_flight = self.channel, self.requests.in_flight
        if kind == "snapshot":
            self.lobby.note_table()
        if (
            in_flight
            and in_flight.awaits == kind
            and (kind != "event" or in_flight.seq == self.seq)
        ):
            self.requests.answer(frame)
        else:
            self.client.send(frame)
        if channel and frames.is_finished(frame):
            self.leave_channel()
            self.lobby.note_end_of_game(channel.table)
        if in_flight:
            self.requests.start_next(self)

    def hear(self, talk: Talk) -> None:
        """Only of the table that the client is shown or, between games, of their last game."""
        in_view = (self.seq and self.channel.table) if self.channel else self.lobby.last_game
        if talk.table == in_view:
            self.send(talk.frame)

    def reconcile(self, standing: Standing) -> None:
        """Repair what the broker has lost of the lobby, given how home has this socket."""
        if standing.banned:
            self.client.reject(Refusal.BANNED)
        elif standing.latest_epoch > self.epoch:
            self.close_as_replaced()
        elif standing.latest_epoch < self.epoch:
            self.client.reconnect()
        else:
            self.lobby.is_entrant = standing.is_entrant
            self.follow(standing.newest_table)
            if not self.channel:
                self.lobby.show(standing)

    def lose_table(self, why: Refusal) -> None:
        self.client.reconnect()

    def close_as_replaced(self) -> None:
        self.client.close(Close.REPLACED, "replaced by a newer socket")

    def end(self) -> None:
        """The socket has closed."""
        if self.channel:
            log.info("socket closed in a game", table=self.channel.table, player=self.player)
        self.leave_channel()
        if (in_flight := self.requests.in_flight) and in_flight.command:
            in_flight.command.sender.abandon(in_flight.command)
        self.requests.in_flight = None
