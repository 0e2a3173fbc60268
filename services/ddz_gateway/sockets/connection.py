"""One client from its first frame to its last: what it may send at each stage, and who takes it."""

import asyncio
from enum import Enum, auto
from typing import Protocol

from ddz_gateway.sockets.frame_limit import FrameLimit
from ddz_gateway.sockets.hub import Hub
from ddz_gateway.sockets.in_flight import SessionRequest
from ddz_gateway.sockets.session import Session
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames, requests
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.requests import Hello, Join, Malformed, Ping, Unwatch, Watch
from ddz_runtime.config.rooms import Rooms
from ddz_store.home.sockets import Arrival
from ddz_store.policy import SIMULATED_PREFIX

# Frames in a row that were malformed or over the limit. Refused moves do not count.
_ABUSE = 100


class Wire(Protocol):
    """A WebSocket. Neither call waits, and after `close` both do nothing."""

    def send(self, frame: str) -> None: ...
    def close(self, code: int, reason: str) -> None: ...


class Stage(Enum):
    OPENED = auto()
    # It began with `watch`, and may go on without `hello`.
    WATCHING = auto()
    # Its `hello` is with home. These two differ only in whether a ping is answered meanwhile.
    GREETING = auto()
    WATCHING_AND_GREETING = auto()
    WELCOMED = auto()
    CLOSED = auto()


class Connection:
    def __init__(self, hub: Hub, wire: Wire, rooms: Rooms | None = None, address: str = "") -> None:
        """Given `rooms`, the player never waits in any other, whatever matchmaking offers."""
        self.send, self.address = wire.send, address
        self.session: Session | None = None
        self._hub = hub
        self._wire = wire
        self._rooms = rooms
        self._stage = Stage.OPENED
        self._hello_id: str | None = None
        self._early_requests: list[SessionRequest] = []
        self._limit = FrameLimit(hub.settings.frames_per_second)
        self._bad_frames = 0
        self._deadline = asyncio.get_running_loop().call_later(
            hub.settings.hello_seconds, self._turn_away, "Send hello first."
        )
        hub.admission.add(self)

    def receive(self, frame: str | None) -> None:
        """Take a text frame, or None for a binary one."""
        session = self.session
        if not session and self._stage is Stage.CLOSED:
            return
        is_admitted = self._limit.admits(len(session.backlog if session else self._early_requests))
        try:
            if frame is None:
                raise Malformed("Frames must be text.")
            request = requests.parse_request(frame)
        except Malformed as malformed:
            self._bad_frame(Refusal.MALFORMED, malformed.request_id, str(malformed))
            return
        if isinstance(request, Hello):
            self._take_hello(request)
        elif not (session or self._may_send(request)):
            return
        elif is_admitted:
            self._bad_frames = 0
            self._take_request(request)
        else:
            self._bad_frame(Refusal.RATE_LIMITED, request.id)

    def welcome(self, arrival: Arrival, session: Session) -> None:
        self._stage, self.session, hello_id = Stage.WELCOMED, session, self._hello_id
        self._hello_id = None
        if session.player.startswith(SIMULATED_PREFIX):
            self._limit = FrameLimit(0)
        if arrival.room and not arrival.table and self._is_gone(arrival.room):
            # Closing gives up the place, and every client knows to reconnect.
            self.close(Close.RESTARTING, "that room has closed")
            return
        welcome = frames.Welcome(
            player=arrival.account.profile(),
            state="playing" if arrival.table else "queued" if arrival.room else "idle",
            room=arrival.room,
            last_game=arrival.last_game,
            party=arrival.party,
            watch_code=arrival.watch_code,
            party_left=arrival.party_left,
            notice=self._hub.notice,
        )
        self.send(frames.answering(to_text(welcome), hello_id))
        session.submit(*self._early_requests)
        self._early_requests.clear()

    def seated(self) -> None:
        """The player's own game begins."""
        self._hub.watchers.take_seat(self)

    def watch_ended(self) -> None:
        if self._stage is Stage.WATCHING:
            self._deadline.cancel()
            self._deadline = asyncio.get_running_loop().call_later(
                self._hub.settings.hello_seconds, self.close, Close.DONE, "nothing is watched"
            )

    def reject(self, refusal: Refusal) -> None:
        """Close with an error, which answers `hello` if that is still unanswered."""
        self._refuse(refusal, self._hello_id)
        self.close(Close.POLICY, refusal)

    def close(self, code: Close, reason: str) -> None:
        self._wire.close(code, reason)
        self.closed()

    def closed(self) -> None:
        """The socket is gone, whichever end closed it."""
        if self._stage is not Stage.CLOSED:
            self._stage = Stage.CLOSED
            self._deadline.cancel()
            self._hub.release(self)
            self.session = None  # It refers back to this connection.

    def _take_hello(self, hello: Hello) -> None:
        if self._stage not in (Stage.OPENED, Stage.WATCHING):
            self._bad_frame(Refusal.MALFORMED, hello.id, "A socket says hello only once.")
            return
        self._stage = Stage.GREETING if self._stage is Stage.OPENED else Stage.WATCHING_AND_GREETING
        self._hello_id = hello.id
        self._deadline.cancel()
        self._hub.greet(self, hello)

    def _may_send(self, request: requests.Request) -> bool:
        """Before `welcome`. If it may not, the socket is closed."""
        if self._stage is Stage.OPENED and isinstance(request, Watch):
            self._stage = Stage.WATCHING
        elif self._stage is Stage.OPENED:
            self._bad_frame(Refusal.MALFORMED, request.id)
        elif self._stage is Stage.WATCHING and not isinstance(request, (Ping, Watch, Unwatch)):
            self._turn_away("Without hello, a socket can only watch.", request.id)
        return self._stage is not Stage.CLOSED

    def _take_request(self, request: Ping | Watch | Unwatch | SessionRequest) -> None:
        if isinstance(request, Join) and self._is_gone(request.room):
            # Matchmaking may still have the old rooms, but it refuses this one, in its turn.
            request = Join(id=request.id, room="")
        if isinstance(request, Watch):
            self._watch(request)
        elif isinstance(request, Unwatch):
            self._hub.watchers.unwatch(self, request)
        elif isinstance(request, Ping):
            # At once, ahead of waiting requests. After `hello`, `welcome` is the sign of life.
            if self._stage is not Stage.GREETING:
                self.send(frames.answering(to_text(frames.Ok()), request.id))
        elif self.session:
            self.session.submit(request)
        else:
            self._early_requests.append(request)

    def _watch(self, request: Watch) -> None:
        if self.session and self.session.channel:
            self._refuse(Refusal.ALREADY_SEATED, request.id)
        elif self._stage is Stage.WATCHING and not self._hub.lease.can_greet:
            self.close(Close.TRY_AGAIN, "cannot find the table now")
        elif self._hub.watchers.watch(self, request):
            self._deadline.cancel()

    def _is_gone(self, room: str | None) -> bool:
        return self._rooms is not None and room not in self._rooms

    def _refuse(self, refusal: Refusal, request_id: str | None, message: str = "") -> None:
        self.send(frames.answering(to_text(frames.Error.of(refusal, message)), request_id))

    def _bad_frame(self, refusal: Refusal, request_id: str | None, message: str = "") -> None:
        if self._stage is Stage.OPENED:
            self._turn_away("The first frame must be hello, with a token, or watch.", request_id)
            return
        self._refuse(refusal, request_id, message)
        self._bad_frames += 1
        if self._bad_frames >= _ABUSE:
            self.close(Close.POLICY, "too many bad frames")

    def _turn_away(self, message: str, request_id: str | None = None) -> None:
        self._refuse(Refusal.UNAUTHORIZED, request_id, message)
        self.close(Close.POLICY, "no hello")
