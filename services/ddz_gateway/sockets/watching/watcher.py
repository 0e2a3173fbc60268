"""One socket's `watch`. While it has no channel, home is asked whether its game is on."""

import asyncio
from collections.abc import Callable

from ddz_accounts.tokens import token_digest
from ddz_gateway.sockets.channel import Need, Subscriber
from ddz_gateway.sockets.client import Client
from ddz_gateway.sockets.watching.outboxes import Outboxes
from ddz_protocol.codes import read_code
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Watch
from ddz_runtime.config.settings import Settings
from ddz_store.home.watching.targets import Target

_LOSSES: dict[Refusal, frames.WatchLoss] = {
    Refusal.TOO_MANY_WATCHERS: "full",
    Refusal.ALREADY_SEATED: "seated",
}


class Watcher(Subscriber):
    def __init__(
        self,
        client: Client,
        request: Watch,
        settings: Settings,
        outboxes: Outboxes,
        on_end: Callable[[Client], None],
    ) -> None:
        super().__init__(client, player=None)
        # The game that it watches or watched last; and the last one that it saw to the end.
        self.table, self.last_game = request.table or "", ""
        # The period in which home was last asked for its game.
        self.sought_in: float | None = None
        self._outboxes, self._on_end = outboxes, on_end
        self._code = None if request.code is None else read_code(request.code)
        is_for_members = settings.signup == "invite"
        self._digest = token_digest(request.token or client.token) if is_for_members else None
        self._unanswered: Watch | None = request
        self._intermission: str | None = None
        self._deadline = asyncio.get_running_loop().call_later(
            settings.answer_seconds, self.turn_away, Refusal.UNAVAILABLE
        )

    @property
    def target(self) -> Target:
        if self._code is None:
            return Target(name=self.table, is_code=False, address=None, digest=self._digest)
        address = (self.client.address or "unknown") if self._unanswered else None
        return Target(name=self._code, is_code=True, address=address, digest=self._digest)

    def send(self, frame: str) -> None:
        """Its first frame answers its request."""
        if request := self._unanswered:
            self._unanswered, frame = None, frames.answering(frame, request.id)
            self._deadline.cancel()
        self._outboxes.put(self.client, frame)

    def show_intermission(self, frame: str) -> None:
        if frame != self._intermission:
            self._intermission = frame
            self.send(frame)

    def show(self, kind: Need, frame: str) -> None:
        self.send(frame)
        if frames.is_finished(frame):
            self.last_game, self._intermission = self.table, None
            self.leave_channel()
            if self._code is None:
                self.end()

    def lose_table(self, why: Refusal) -> None:
        # A friends' table that has lost a game before showing it may yet start another.
        if self.seq or self._code is None or why is Refusal.TOO_MANY_WATCHERS:
            self.turn_away(why)
        self.leave_channel()

    def turn_away(self, why: Refusal, message: str = "") -> None:
        unwatched = frames.Unwatched(_LOSSES.get(why, "gone"))
        frame = frames.Error.of(why, message) if self._unanswered else unwatched
        self.send(to_text(frame))
        self.end()

    def end(self) -> None:
        if self._unanswered:
            self.send(to_text(frames.Ok()))
        self.leave_channel()
        self._on_end(self.client)
