"""The one request of a socket that has been started and not yet answered."""

from typing import Self

from msgspec import Struct

from ddz_gateway.sockets.channel import Channel
from ddz_gateway.sockets.command_sender import PendingCommand
from ddz_protocol.internal.commands import DEALT_SEQ
from ddz_protocol.internal.deliveries import Answer
from ddz_protocol.messages import Message
from ddz_protocol.public import frames, requests
from ddz_protocol.public.requests import Cancel, Hint, Join, Practice, Ready, Sync, TableRequest

SessionRequest = Sync | requests.LobbyRequest | TableRequest | requests.Say


class InFlight(Struct):
    """It awaits a worker's answer to `command`, and then perhaps the frame `seq` of `table`, which
    shows the effect. A `sync` has neither, and awaits the next snapshot.
    """

    request: SessionRequest
    command: PendingCommand | None = None
    may_open_table: bool = False
    table: str = ""
    seq: int = 0
    # The client has been told the effect of an earlier request of this id, so `ok` answers it.
    told_before: bool = False

    @classmethod
    def of(cls, request: SessionRequest, command: PendingCommand, is_seated: bool) -> Self:
        return cls(request, command, not is_seated and isinstance(request, (Join, Practice, Ready)))

    def take_answer(self, answer: Answer, told_before: bool) -> Message | None:
        """The frame that answers the client now; or None, where a table's frame will."""
        request = self.request
        self.command, self.told_before = None, told_before
        if answer.refusal:
            return frames.Error.of(answer.refusal)
        if answer.hints is not None:
            return frames.Hints(plays=answer.hints)
        if answer.seq and isinstance(request, TableRequest):
            self.table, self.seq = request.table, answer.seq
            return None
        if answer.table and isinstance(request, Practice):
            self.table, self.seq = answer.table, DEALT_SEQ
            return None
        if isinstance(request, Join) and not told_before:
            return frames.Queued(room=request.room)
        if isinstance(request, Cancel) and not told_before:
            return frames.Cancelled(room=answer.room)
        return frames.Ok()

    def comes_before_frames(self, shown_seq: int) -> bool:
        """`queued` must precede its table, and empty hints the pass that they make."""
        if self.command is None:
            return False
        return self.may_open_table or (shown_seq > 0 and isinstance(self.request, Hint))

    def has_missed_its_frame(self, channel: Channel | None, shown_seq: int) -> bool:
        """That frame went out before the worker's answer came, or a snapshot covered it."""
        is_to_come = channel and channel.table == self.table and shown_seq < self.seq
        return self.seq > 0 and not is_to_come

    def is_answered_by_event(self, table: str, seq: int) -> bool:
        return self.seq == seq and self.table == table and not self.told_before

    @property
    def is_answered_by_snapshot(self) -> bool:
        is_practice = self.seq > 0 and isinstance(self.request, Practice) and not self.told_before
        return is_practice or isinstance(self.request, Sync)
