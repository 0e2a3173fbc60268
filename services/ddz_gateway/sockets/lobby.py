"""What one socket knows of its player's place in the lobby, and when home is next asked."""

import asyncio
from collections.abc import Callable

from ddz_party_state.views import party_frame
from ddz_protocol.internal.deliveries import Answer
from ddz_protocol.messages import to_text
from ddz_protocol.public import frames
from ddz_protocol.public.requests import Join, LobbyRequest, PartyRequest
from ddz_store.home.sockets import Arrival, Standing

# A socket that waits for news from the lobby is reconciled with home this often.
_WAITING_SECONDS = 2.0
# For a tournament's entrant: well within a bid's clock, and bearable when thousands wait at once.
_ENTRANT_SECONDS = 5.0
# For any other socket, so that idle players cost home next to nothing.
_IDLE_SECONDS = 60.0


class Lobby:
    def __init__(self, send: Callable[[str], None], arrival: Arrival) -> None:
        self._send = send
        self._player = arrival.account.id
        # The last game whose `finished` the client has been sent, or that `welcome` named.
        self.last_game = arrival.last_game or ""
        self._clock = asyncio.get_running_loop().time
        # What the client knows of its friends' table: the last `party` frame, or else its code.
        self._party = arrival.party
        # An entrant of a tournament may be seated at any time, without having asked.
        self.is_entrant = arrival.is_entrant
        # True from sending a request until matchmaking has answered it or a later one.
        self._is_outcome_unknown = False
        # A request that was answered `unavailable` is still owed its real answer, if it is
        # repeated. A join is also owed `queued`, if it leads to a table.
        self._owed_id: str | None = None
        self._owed_room: str | None = None
        self.put_off_check()
        self._expect_news(is_queued=bool(arrival.room and not arrival.table))
        if arrival.party:
            self.check_soon()

    def check_soon(self) -> None:
        self.check_at = 0.0

    def put_off_check(self) -> None:
        self.check_at = self._clock() + _IDLE_SECONDS

    def note_request(self) -> None:
        self._is_outcome_unknown = True
        self._expect_news()

    def note_answer(self, request: LobbyRequest, answer: Answer) -> bool:
        """Returns whether the client has been told this outcome before."""
        told_before = answer.repeat and request.id != self._owed_id
        self._expect_news()
        self._is_outcome_unknown = False
        if not (answer.refusal or told_before):
            self._owed_id = self._owed_room = None
        if self._party or isinstance(request, PartyRequest):
            self.check_soon()
        return told_before

    def note_no_answer(self, request: LobbyRequest, may_open_table: bool) -> None:
        self._owed_id = request.id
        if isinstance(request, Join) and may_open_table:
            self._owed_room = request.room

    def note_table(self) -> None:
        """The client is about to be shown its table."""
        if self._owed_room:
            self._send(to_text(frames.Queued(self._owed_room)))
        self._owed_id = self._owed_room = None

    def note_end_of_game(self, table: str) -> None:
        self.last_game = table
        self._expect_news()
        if self._party or self.is_entrant:
            self.check_soon()

    def show(self, standing: Standing) -> None:
        """Tell the client if its friends' table has changed. Call it only between games."""
        shown = standing.party and party_frame(standing.party, self._player)
        frame = to_text(shown) if shown else None
        # A friends' table that a newer release has written cannot be shown, but is not lost.
        if frame != self._party and (shown or not standing.party):
            self._party = frame
            self._send(frame or to_text(frames.PartyLeft(standing.party_left)))
        self._expect_news(is_queued=standing.is_waiting)

    def _expect_news(self, is_queued: bool = False) -> None:
        if is_queued or self._party or self._is_outcome_unknown:
            self.check_at = min(self.check_at, self._clock() + _WAITING_SECONDS)
        elif self.is_entrant:
            self.check_at = min(self.check_at, self._clock() + _ENTRANT_SECONDS)
