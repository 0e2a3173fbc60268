"""What a seated player's request, or a bot's move, does to a table."""

from contextlib import suppress

from msgspec import Struct

from ddz_engine import Bid, Double, IllegalMove, Move, Pass, PlayCards, Seat
from ddz_protocol.internal.commands import MoveForSeat
from ddz_protocol.moves import read_move
from ddz_protocol.public import requests
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import Hints
from ddz_store.stamps import Judgement
from ddz_table.live_table import LiveTable
from ddz_table_state.views import hints_for


class Effect(Struct):
    refusal: Refusal | None = None
    # Of the event for the move that was made, if one was.
    seq: int | None = None
    hints: Hints | None = None

    @property
    def outcome(self) -> str:
        """As it is stored, for `recall_request`."""
        return self.refusal or (f"ok:{self.seq}" if self.seq else "ok")


def apply_request(
    table: LiveTable | None, seat: Seat | None, request: requests.TableRequest
) -> Effect:
    """Every refusal of a request at a table is made here, or by the engine."""
    if table is None or table.finished or seat is None:
        return Effect(Refusal.NOT_SEATED)
    if isinstance(request, (requests.Autoplay, requests.Leave)):
        table.set_autoplay(seat, isinstance(request, requests.Leave) or request.on)
        return Effect()
    if isinstance(request, requests.Resign):
        if table.state.party or table.state.tournament or not table.state.practice:
            return Effect(Refusal.NOT_PRACTICE)
        table.resign()
        return Effect()
    if request.turn != table.state.turn:
        return Effect(Refusal.STALE_TURN)
    if isinstance(request, requests.Hint):
        return _hint(table, seat)
    try:
        return Effect(seq=table.move(_move_of(seat, request), "player"))
    except IllegalMove as illegal:
        return Effect(Refusal(illegal.code))


def recall_request(
    table: LiveTable | None,
    seat: Seat | None,
    request: requests.TableRequest,
    judgement: Judgement,
    stored_seq: int,
) -> Effect:
    """The effect that a request had when it was first applied."""
    if judgement.refusal:
        return Effect(judgement.refusal)
    if judgement.verdict == "reused_id":
        return Effect(seq=None if seat is None else stored_seq)
    seq = int(judgement.detail) if judgement.detail else None
    if isinstance(request, requests.Hint):
        # Hints are not stored. Asking again is harmless, unless the first time passed.
        return Effect(seq=seq, hints=Hints([], [])) if seq else apply_request(table, seat, request)
    return Effect(seq=seq)


def apply_bot_move(table: LiveTable, command: MoveForSeat) -> None:
    """A move that comes too late, or after the player took the hand back, changes nothing."""
    state = table.state
    seat = None if table.finished else state.game.to_move
    if seat is not None and command.turn == state.turn and state.seats[seat].automatic:
        # The clock will play for a bot that cannot find a legal move.
        with suppress(IllegalMove):
            table.move(read_move(command.move), "bot")


def _hint(table: LiveTable, seat: Seat) -> Effect:
    game = table.state.game
    if game.to_move != seat:
        return Effect(Refusal.NOT_YOUR_TURN)
    if game.phase != "playing":
        return Effect(Refusal.WRONG_PHASE)
    hints = hints_for(table.state, seat)
    return Effect(hints=hints, seq=None if hints.plays else table.move(Pass(seat), "player"))


def _move_of(
    seat: Seat, request: requests.Bid | requests.Double | requests.Play | requests.Pass
) -> Move:
    if isinstance(request, requests.Play):
        return PlayCards(seat, tuple(request.cards), request.stands_for)
    if isinstance(request, requests.Pass):
        return Pass(seat)
    if isinstance(request, requests.Bid):
        return Bid(seat, request.amount)
    return Double(seat, request.on, request.open)
