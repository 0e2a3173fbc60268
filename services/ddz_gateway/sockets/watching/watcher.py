"""One socket's `watch`. It is with the finder until a game is on, and then at its channel."""

from collections.abc import Callable
from dataclasses import dataclass

from ddz_gateway.sockets.channel import Subscriber
from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.deadlines import Deadlines
from ddz_gateway.sockets.watching.finder import Finder
from ddz_gateway.sockets.watching.outboxes import Outboxes, Spectator
from ddz_protocol.codes import read_code
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.requests import Watch
from ddz_store.home.watching.targets import Target


@dataclass(frozen=True)
class WatchWiring:
    """What all the watchers of a gateway share."""

    finder: Finder
    channels: Channels
    outboxes: Outboxes
    deadlines: Deadlines["Watcher"]
    on_end: Callable[[Spectator], None]


class Watcher(Subscriber):
    def __init__(self, client: Spectator, request: Watch, wiring: WatchWiring) -> None:
        # The game that it watches, is about to, or watched last.
        self.table = request.table or ""
        self._client = client
        self._wiring = wiring
        self._code = None if request.code is None else read_code(request.code)
        self._unanswered: Watch | None = request
        self._last_game = ""
        self._intermission: str | None = None
        wiring.deadlines.start(self)
        wiring.finder.add(self, at_once=True)

    @property
    def target(self) -> Target:
        if self._code is None:
            return Target(self.table, is_code=False, address=None)
        address = (self._client.address or "unknown") if self._unanswered else None
        return Target(self._code, is_code=True, address=address)

    def enter_game(self, table: str) -> None:
        if table > self._last_game:  # Ids sort by age.
            self.table = table
            self._wiring.finder.remove(self)
            self._wiring.channels.join(table, self)

    def show_intermission(self, frame: str) -> None:
        if frame != self._intermission:
            self._intermission = frame
            self.send(frame)

    def send(self, frame: str) -> None:
        """Its first frame answers its request."""
        if request := self._unanswered:
            self._unanswered, frame = None, frames.answering(frame, request.id)
            self._wiring.deadlines.stop(self)
        self._wiring.outboxes.put(self._client, frame)

    def show_snapshot(self, frame: str) -> None:
        self._intermission = None
        self.send(frame)

    def show_event(self, frame: str) -> None:
        self.send(frame)
        if frames.is_finished(frame):
            self._last_game = self.table
            if self._code is None:
                self.end()
            else:
                self._find_next_game()

    def lose_table(self) -> None:
        if self.seq or self._code is None:
            self.turn_away(Refusal.UNKNOWN_TABLE)
        else:
            self._find_next_game()

    def reconnect(self) -> None:
        self._client.close(Close.RESTARTING, "reconnect")

    def refuse_place(self) -> None:
        self.turn_away(Refusal.TOO_MANY_WATCHERS, "full")

    def give_up(self) -> None:
        self.turn_away(Refusal.UNAVAILABLE)

    def turn_away(
        self, refusal: Refusal, loss: frames.WatchLoss = "gone", message: str = ""
    ) -> None:
        frame = frames.Error.of(refusal, message) if self._unanswered else frames.Unwatched(loss)
        self.send(to_text(frame))
        self.end()

    def end(self) -> None:
        if self._unanswered:
            self.send(to_text(frames.Ok()))
        if self.channel:
            self.channel.leave(self)
        self._wiring.finder.remove(self)
        self._wiring.on_end(self._client)

    def _find_next_game(self) -> None:
        if self.channel:
            self.channel.leave(self)
        self._wiring.finder.add(self, at_once=False)
