"""Reads a client's frames: what it may send at each stage, how fast, and who takes each request."""

from ddz_gateway.accounts.allowances import Allowance
from ddz_gateway.sockets.client import Client, SessionRequest, Wire
from ddz_gateway.sockets.hub import Hub
from ddz_protocol.public import frames
from ddz_protocol.public.errors import Close, Refusal
from ddz_protocol.public.requests import Hello, Join, Malformed, Ping, Unwatch, Watch, parse_request
from ddz_store.policy import SIMULATED_PREFIX

# A second's worth of frames may come at once, and this many even where the limit is lower.
_LEAST_BURST = 10
# Requests that may wait behind the one in flight; more where the operator has lifted the limit.
_MAX_BACKLOG = 32
_MAX_UNLIMITED_BACKLOG = 1024
# Frames in a row that were malformed or over the limit. Refused moves do not count.
_MAX_BAD_FRAMES = 100
_FIRST_FRAME = "The first frame must be hello, with a token, or watch."


class Connection(Client):
    def __init__(self, hub: Hub, wire: Wire, address: str = "") -> None:
        super().__init__(wire, address, hub.settings.hello_seconds, hub.release)
        self._hub = hub
        rate = hub.settings.frames_per_second
        self._allowance = Allowance(rate, max(rate, _LEAST_BURST)) if rate else None
        self._bad_frames = 0
        hub.admission.add(self)

    def receive(self, frame: str | None) -> None:
        """Take a text frame, or None for a binary one."""
        if self.stage == "closed":
            return
        is_admitted = self._count_frame()
        try:
            if frame is None:
                raise Malformed("Frames must be text.")
            request = parse_request(frame)
        except Malformed as malformed:
            self._bad_frame(Refusal.MALFORMED, malformed.request_id, str(malformed))
            return
        if self.stage == "opened" and isinstance(request, Watch):
            self.stage = "watching"
        if isinstance(request, Hello):
            self._take_hello(request)
        elif self.stage == "opened":
            self.turn_away(_FIRST_FRAME, request.id)
        elif self.stage == "watching" and not isinstance(request, (Ping, Watch, Unwatch)):
            self.turn_away("Without hello, a socket can only watch.", request.id)
        elif is_admitted:
            self._bad_frames = 0
            self._take_request(request)
        else:
            self._bad_frame(Refusal.RATE_LIMITED, request.id)

    def _count_frame(self) -> bool:
        """Returns whether it is within the limits."""
        if self._allowance is None or self.player.startswith(SIMULATED_PREFIX):
            return len(self.backlog) < _MAX_UNLIMITED_BACKLOG
        return self._allowance.take() and len(self.backlog) < _MAX_BACKLOG

    def _take_hello(self, hello: Hello) -> None:
        if self.stage not in ("opened", "watching"):
            self._bad_frame(Refusal.MALFORMED, hello.id, "A socket says hello only once.")
            return
        self.stage = "greeting" if self.stage == "opened" else "watching and greeting"
        self.hello_id, self.token = hello.id, hello.token
        self._deadline.cancel()
        self._hub.greet(self)

    def _take_request(self, request: Ping | Watch | Unwatch | SessionRequest) -> None:
        if isinstance(request, Join) and request.room not in self._hub.context.rooms:
            # Matchmaking may still have the old rooms, but it refuses this one, in its turn.
            request = Join(id=request.id, room="")
        session = self._hub.sessions.get(self.player)
        if isinstance(request, Watch):
            if session and session.channel:
                self.answer(frames.Error.of(Refusal.ALREADY_SEATED), request.id)
            elif self.stage == "watching" and not self._hub.lease.can_greet:
                self.close(Close.TRY_AGAIN, "cannot find the table now")
            elif self._hub.watchers.watch(self, request):
                self._deadline.cancel()
        elif isinstance(request, Unwatch):
            self._hub.watchers.unwatch(self, request)
        elif isinstance(request, Ping):
            # At once, ahead of waiting requests. After `hello`, `welcome` is the sign of life.
            if self.stage != "greeting":
                self.answer(frames.Ok(), request.id)
        else:
            self.backlog.append(request)
            if session:
                session.requests.start_next(session)

    def _bad_frame(self, refusal: Refusal, request_id: str | None, message: str = "") -> None:
        if self.stage == "opened":
            self.turn_away(_FIRST_FRAME, request_id)
            return
        self.answer(frames.Error.of(refusal, message), request_id)
        self._bad_frames += 1
        if self._bad_frames >= _MAX_BAD_FRAMES:
            self.close(Close.POLICY, "too many bad frames")
