"""The one request of a socket that has been started and not yet answered."""

from typing import Literal

from msgspec import Struct

from ddz_gateway.sockets.channel import Subscriber
from ddz_gateway.sockets.client import SessionRequest
from ddz_gateway.sockets.command_sender import PendingCommand
from ddz_protocol.internal.commands import DEALT_SEQ
from ddz_protocol.internal.deliveries import Answer
from ddz_protocol.messages import Message
from ddz_protocol.public import frames
from ddz_protocol.public.requests import Cancel, Daily, Hint, Join, Practice, TableRequest

# answer: a worker's, to its command.
# answer first: the same, where the request may open a table, whose frames must then wait.
# event, snapshot: the table's frame `seq`, which shows the effect and so serves as the answer.
# ok: the same frame, where the client has been told the effect before. `ok` follows it.
Awaited = Literal["answer", "answer first", "event", "snapshot", "ok"]


class InFlight(Struct):
    request: SessionRequest
    awaits: Awaited
    command: PendingCommand | None = None
    table: str = ""
    seq: int = 0

    def take_answer(self, answer: Answer, told_before: bool) -> Message | None:
        """The frame that answers the client now; or None, where a table's frame will."""
        request, self.command = self.request, None
        if answer.refusal:
            return frames.Error.of(answer.refusal)
        if answer.hints is not None:
            return answer.hints
        if answer.seq and isinstance(request, TableRequest):
            self.table, self.seq = request.table, answer.seq
            self.awaits = "ok" if told_before else "event"
            return None
        if answer.table and isinstance(request, Practice | Daily):
            self.table, self.seq = answer.table, DEALT_SEQ
            self.awaits = "ok" if told_before else "snapshot"
            return None
        if isinstance(request, Join) and not told_before:
            return frames.Queued(room=request.room)
        if isinstance(request, Cancel) and not told_before:
            return frames.Cancelled(room=answer.room)
        return frames.Ok()

    def comes_before_frames(self, shown_seq: int) -> bool:
        """`queued` must precede its table, and empty hints the pass that they make."""
        if self.awaits == "answer":
            return shown_seq > 0 and isinstance(self.request, Hint)
        return self.awaits == "answer first"

    def has_missed_its_frame(self, seat: Subscriber) -> bool:
        """That frame went out before the worker's answer came, or a snapshot covered it."""
        is_to_come = seat.channel and seat.channel.table == self.table and seat.seq < self.seq
        return self.seq > 0 and not is_to_come
