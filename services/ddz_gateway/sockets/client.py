"""One socket, as the parts that serve it see it: its stage, its answers, and its closing."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Literal, Protocol

from ddz_protocol.messages import Message, to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.requests import LobbyRequest, Say, Sync, TableRequest

SessionRequest = Sync | LobbyRequest | TableRequest | Say
# A socket that began with `watch` may go on without `hello`. One is greeting while home checks its
# `hello`, and its pings are then answered only if it is watching too.
Stage = Literal["opened", "watching", "greeting", "watching and greeting", "welcomed", "closed"]


class Wire(Protocol):
    """A WebSocket. Neither call waits, and after `close` both do nothing."""

    def send(self, frame: str) -> None: ...
    def close(self, code: int, reason: str) -> None: ...


class Client:
    def __init__(
        self, wire: Wire, address: str, hello_seconds: float, on_close: Callable[["Client"], None]
    ) -> None:
        self.send, self.address = wire.send, address
        self.stage: Stage = "opened"
        # Empty until it is welcomed.
        self.player = ""
        self.hello_id: str | None = None
        self.token = ""
        # Requests that wait for `welcome`, or for the one in flight.
        self.backlog: deque[SessionRequest] = deque()
        self._wire, self._hello_seconds, self._on_close = wire, hello_seconds, on_close
        self._call_later = asyncio.get_running_loop().call_later
        self._deadline = self._call_later(hello_seconds, self.turn_away, "Send hello first.")

    def answer(self, frame: Message, request_id: str | None) -> None:
        self.send(frames.answering(to_text(frame), request_id))

    def watch_ended(self) -> None:
        if self.stage == "watching":
            self._deadline.cancel()
            self._deadline = self._call_later(
                self._hello_seconds, self.close, Close.DONE, "nothing is watched"
            )

    def turn_away(self, message: str, request_id: str | None = None) -> None:
        self.answer(frames.Error.of(Refusal.UNAUTHORIZED, message), request_id)
        self.close(Close.POLICY, "no hello")

    def reject(self, refusal: Refusal) -> None:
        """Close with an error, which answers `hello` if that is still unanswered."""
        self.answer(frames.Error.of(refusal), None if self.player else self.hello_id)
        self.close(Close.POLICY, refusal)

    def reconnect(self) -> None:
        """For whatever only a new socket, and its `welcome`, can set right."""
        self.close(Close.RESTARTING, "reconnect")

    def close(self, code: Close, reason: str) -> None:
        self._wire.close(code, reason)
        self.closed()

    def closed(self) -> None:
        """The socket is gone, whichever end closed it."""
        if self.stage != "closed":
            self.stage = "closed"
            self._deadline.cancel()
            self.backlog.clear()
            self._on_close(self)
