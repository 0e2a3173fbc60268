"""One client from its first frame to its last: the greeting, and the limits on what it sends."""

import asyncio
from typing import Protocol

from ddz_gateway.sockets.hub import Hub
from ddz_gateway.sockets.in_flight import SessionRequest
from ddz_gateway.sockets.session import Session
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.frames import answering
from ddz_protocol.public.requests import (
    Hello,
    Join,
    Malformed,
    Ping,
    Unwatch,
    Watch,
    WatchRequest,
    parse_request,
)
from ddz_runtime.config.rooms import Rooms
from ddz_store.home.sockets import Arrival
from ddz_store.policy import SIMULATED_PREFIX

# Requests that may wait behind the one in flight; more where the operator has lifted the limit.
_MAX_BACKLOG = 32
_MAX_UNLIMITED_BACKLOG = 1024
# A second's worth of frames may come at once, and this many even where the limit is lower.
_LEAST_BURST = 10
# Frames in a row that were malformed or over the limit. Refused moves do not count.
_ABUSE = 100


class Wire(Protocol):
    """A WebSocket. Neither call waits, and after `close` both do nothing."""

    def send(self, frame: str) -> None: ...
    def close(self, code: int, reason: str) -> None: ...


class Connection:
    def __init__(self, hub: Hub, wire: Wire, rooms: Rooms | None = None, address: str = "") -> None:
        """Given `rooms`, the player never waits in any other, whatever matchmaking offers."""
        settings = hub.settings
        self.send = wire.send
        self._hub = hub
        self._wire = wire
        self._rooms = rooms
        self._address = address
        self._loop = asyncio.get_running_loop()
        self._hello: Hello | None = None
        # A socket that begins with `watch` may go on without `hello`.
        self._began_by_watching = False
        self._session: Session | None = None
        self._early_requests: list[SessionRequest] = []
        self._closed = False
        self._bad_frames = 0
        self._rate = settings.frames_per_second
        self._allowance = self._burst = float(max(self._rate, _LEAST_BURST))
        self._allowance_at = self._loop.time()
        self._hello_deadline = self._loop.call_later(
            settings.hello_seconds, self._turn_away, "Send hello first."
        )
        self._socket = hub.admit(self, address)

    def receive(self, frame: str | None) -> None:
        """Take a text frame, or None for a binary one."""
        if self._closed:
            return
        within_limit = self._spend_allowance()
        try:
            if frame is None:
                raise Malformed("Frames must be text.")
            request = parse_request(frame)
        except Malformed as malformed:
            self._bad_frame(Refusal.MALFORMED, malformed.request_id, str(malformed))
            return

        if self._hello is None and isinstance(request, Watch):
            self._began_by_watching = True
        if isinstance(request, Hello) and self._hello is None:
            self._hello = request
            self._hello_deadline.cancel()
            self._hub.greet(self._socket, request)
        elif isinstance(request, Hello) or not (self._hello or self._began_by_watching):
            self._bad_frame(Refusal.MALFORMED, request.id, "A socket says hello only once.")
        elif self._hello is None and not isinstance(request, Ping | WatchRequest):
            self._turn_away("Without hello, a socket can only watch.", request.id)
        elif not within_limit or self._is_backlog_full():
            self._bad_frame(Refusal.RATE_LIMITED, request.id)
        else:
            self._bad_frames = 0
            self._take_request(request)

    def welcome(self, arrival: Arrival, session: Session) -> None:
        self._session = session
        if session.player.startswith(SIMULATED_PREFIX):
            self._rate = 0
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
        self.answer(to_text(welcome), self._hello_id)
        session.submit(*self._early_requests)
        self._early_requests.clear()

    def answer(self, frame: str, request_id: str | None) -> None:
        """Every frame that answers a request leaves from here."""
        self.send(answering(frame, request_id))

    def seated(self) -> None:
        """The player's own game begins."""
        self._hub.watchers.take_seat(self)

    def watch_ended(self) -> None:
        if self._hello is None and not self._closed:
            self._hello_deadline.cancel()
            self._hello_deadline = self._loop.call_later(
                self._hub.settings.hello_seconds, self.close, Close.DONE, "nothing is watched"
            )

    def reject(self, refusal: Refusal) -> None:
        """Close with an error, which answers `hello` if that is still unanswered."""
        self._refuse(refusal, None if self._session else self._hello_id)
        self.close(Close.POLICY, refusal)

    def close(self, code: Close, reason: str) -> None:
        self._wire.close(code, reason)
        self.closed()

    def closed(self) -> None:
        """The socket is gone, whichever end closed it."""
        if not self._closed:
            self._closed = True
            self._hello_deadline.cancel()
            self._hub.watchers.release(self)
            self._hub.release(self._socket, self._session)
            self._session = None  # It refers back to this connection.

    @property
    def _hello_id(self) -> str | None:
        return self._hello.id if self._hello else None

    def _is_gone(self, room: str | None) -> bool:
        return self._rooms is not None and room not in self._rooms

    def _is_backlog_full(self) -> bool:
        waiting = self._session.backlog_size if self._session else len(self._early_requests)
        return waiting >= (_MAX_BACKLOG if self._rate else _MAX_UNLIMITED_BACKLOG)

    def _take_request(self, request: Ping | WatchRequest | SessionRequest) -> None:
        if isinstance(request, (Watch, Unwatch)):
            self._take_watch_request(request)
            return
        if isinstance(request, Ping):
            # At once, ahead of waiting requests. Before `welcome`, that frame is the sign of life.
            if self._session or self._began_by_watching:
                self.answer(to_text(frames.Ok()), request.id)
            return
        if isinstance(request, Join) and self._is_gone(request.room):
            # Matchmaking may still have the old rooms, but it refuses this one, in its turn.
            request = Join(id=request.id, room="")
        if self._session:
            self._session.submit(request)
        else:
            self._early_requests.append(request)

    def _take_watch_request(self, request: WatchRequest) -> None:
        if isinstance(request, Unwatch):
            self._hub.watchers.unwatch(self, request)
        elif self._session and self._session.position:
            self._refuse(Refusal.ALREADY_SEATED, request.id)
        elif self._hello is None and not self._hub.can_greet:
            self.close(Close.TRY_AGAIN, "cannot find the table now")
        elif self._hub.watchers.watch(self, self._address, request):
            self._hello_deadline.cancel()

    def _refuse(self, refusal: Refusal, request_id: str | None, message: str = "") -> None:
        self.answer(to_text(frames.Error.of(refusal, message)), request_id)

    def _bad_frame(self, refusal: Refusal, request_id: str | None, message: str = "") -> None:
        if not (self._hello or self._began_by_watching):
            self._turn_away("The first frame must be hello, with a token, or watch.", request_id)
            return
        self._refuse(refusal, request_id, message)
        self._bad_frames += 1
        if self._bad_frames >= _ABUSE:
            self.close(Close.POLICY, "too many bad frames")

    def _turn_away(self, message: str, request_id: str | None = None) -> None:
        self._refuse(Refusal.UNAUTHORIZED, request_id, message)
        self.close(Close.POLICY, "no hello")

    def _spend_allowance(self) -> bool:
        if not self._rate:
            return True
        now = self._loop.time()
        earned = (now - self._allowance_at) * self._rate
        self._allowance, self._allowance_at = min(self._burst, self._allowance + earned), now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True
