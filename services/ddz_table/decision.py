"""From a stored table, its commands and an instant to what is written and what is sent. No I/O.

A table is missing until it is dealt; then live; then ended, when it holds the game's record; and
at last settled, once home has paid the game. Only then do its players hear `finished`.
"""

from msgspec import Struct, field
from msgspec.json import decode
from msgspec.structs import asdict, replace

from ddz_engine import deal_key
from ddz_protocol.internal.commands import (
    DEALT_SEQ,
    ChooseMove,
    MoveForSeat,
    PackedView,
    Terms,
    request_key,
)
from ddz_protocol.internal.deliveries import Answer
from ddz_protocol.messages import Message, to_text
from ddz_protocol.public.frames import Finished, Outcome
from ddz_protocol.public.records import GameRecord
from ddz_runtime.bus.queues import BOT, gateway_queue
from ddz_store.shard.tables import Change, Instant, StoredTable
from ddz_table.config import TableConfig
from ddz_table.live_table import LiveTable, deal_table
from ddz_table.requests import apply_bot_move, apply_request, recall_request
from ddz_table.seats import Seats
from ddz_table.work import Work
from ddz_table_state.state import read_state
from ddz_table_state.views import record_of, view_of

# What is left as the state of a table that had to be abandoned.
_ABORTED = "aborted"
# An ended table stays due, so that another worker settles it if this one does not.
_SETTLE_AGAIN_MS = 1000


class Decision(Struct):
    change: Change
    seats: Seats
    # Each with its queue. They are published once the change is committed, before its events.
    letters: list[tuple[str, Message]] = field(default_factory=list)
    moves_made: int = 0
    dealt: bool = False
    # The record of a game that is to be settled once the change is committed.
    ending: str | None = None


def decide(stored: StoredTable, work: Work, instant: Instant, config: TableConfig) -> Decision:
    """Deal if need be, apply the commands and run the clocks. Raises on a corrupt table."""
    decision = _begin(stored, work, instant)
    seating, is_over = work.seating, bool(stored.ending or stored.settled)
    if not stored.version and seating is None:
        # Unless home has said that there is no such table, the commands wait to be sent again.
        return (
            _after_the_game(decision, stored, work, instant, None) if work.is_unseated else decision
        )
    if not stored.version and seating and (seating.copied or seating.called_off):
        return abort(stored, work, instant)  # The shard has lost it, or it is not to be dealt.

    table = _open(decision, stored, work, instant, config)
    if table is None or is_over:
        return _after_the_game(decision, stored, work, instant, table)
    if work.is_unseated or (seating and seating.called_off):
        return abort(stored, work, instant, table)

    table.note_routes(decision.seats.routes)
    _answer_requests(decision, stored, work, table)
    for command in work.others:
        if isinstance(command, MoveForSeat):
            apply_bot_move(table, command)
    table.run_clocks()
    _keep_table(decision, stored, table, instant, config)
    return decision


def abort(
    stored: StoredTable, work: Work, instant: Instant, readable: LiveTable | None = None
) -> Decision:
    """End the game with no chips moved. Given the table, the record shows how far it got."""
    decision = _begin(stored, work, instant, reads_stamps=readable is not None)
    if stored.ending or stored.settled:
        return _after_the_game(decision, stored, work, instant, None)
    record = aborted_record(decision, instant.wall_time)
    if readable:
        outcome = Outcome(reason="aborted", hands=readable.state.game.hands)
        record = _record(decision, readable, outcome, instant.wall_time)
    decision.change.state = _ABORTED
    _end(decision, record, instant)
    _answer_requests(decision, stored, work, None)
    return decision


def aborted_record(decision: Decision, finished_at: int) -> GameRecord:
    seats = decision.seats
    return GameRecord(
        table=decision.change.table,
        room=seats.room,
        finished_at=finished_at,
        reason="aborted",
        proof=seats.proof,
    )


def _begin(
    stored: StoredTable, work: Work, instant: Instant, reads_stamps: bool = True
) -> Decision:
    change = Change(work.table, stored.version, stored.seq)
    # The stamps may be what is corrupt.
    seats = Seats(stored if reads_stamps else replace(stored, stamps=[""] * 3), change)
    if work.seating and not stored.settled:
        seats.copy(work.seating, stored, instant.now)
    return Decision(change, seats)


def _open(
    decision: Decision, stored: StoredTable, work: Work, instant: Instant, config: TableConfig
) -> LiveTable | None:
    if stored.state == _ABORTED:
        return None
    if not stored.version and work.seating:
        terms = decode(work.seating.terms, type=Terms)
        proof = decision.seats.proof
        key = work.seating.key or (proof and deal_key(proof))
        if not key:
            raise ValueError("the seating has nothing to deal from")
        state = deal_table(terms, work.seating.seats, key, instant, config)
        decision.dealt = True
    else:
        state = read_state(stored.state)
    instant = decision.seats.with_outages(instant)
    return LiveTable(work.table, state, stored.seq or DEALT_SEQ, instant, config.timing)


def _answer_requests(
    decision: Decision, stored: StoredTable, work: Work, table: LiveTable | None
) -> None:
    """`table` is None once the game is over, and then a new request is refused."""
    seats = decision.seats
    for ask in work.asks:
        seat, reused_id = seats.seat_of(ask.player), False
        if seat is None:
            effect = apply_request(None, None, ask.request)
        else:
            stamps, key = seats.stamps(seat), request_key(ask.request)
            judgement = stamps.judge(ask.epoch, ask.counter, key)
            if judgement.verdict == "stale":
                continue
            if judgement.verdict == "new":
                effect = apply_request(table, seat, ask.request)
                stamps.record(ask.epoch, ask.counter, key, effect.outcome)
                if table:
                    seats.keep_stamps(seat, stamps)
            else:
                effect = recall_request(table, seat, ask.request, judgement, stored.seq)
                reused_id = judgement.verdict == "reused_id"
        answer = Answer(
            ask.player,
            ask.epoch,
            ask.counter,
            refusal=effect.refusal,
            repeat=reused_id,
            seq=effect.seq,
            hints=effect.hints,
        )
        decision.letters.append((gateway_queue(ask.gateway), answer))


def _keep_table(
    decision: Decision, stored: StoredTable, table: LiveTable, instant: Instant, config: TableConfig
) -> None:
    change = decision.change
    decision.moves_made = table.moves_made
    change.seq = table.seq
    change.events = list(map(to_text, table.events))
    if table.seq != stored.seq or table.wants_bot or table.finished:
        change.state = to_text(table.state)
    if table.finished:
        record = _record(decision, table, table.outcome(), instant.wall_time)
        _end(decision, record, instant)
        return
    change.due = table.due()
    if table.has_held_clock:
        change.excused_at = instant.now  # So that it starts again, and does not run out at once.
    game = table.state.game
    if table.wants_bot and game.to_move is not None:
        # Autoplay is never the stronger player, so that disconnecting does not pay.
        sitter = table.state.seats[game.to_move]
        level = (sitter.level or table.state.level or config.bot_level) if sitter.bot else "fast"
        view = PackedView.of(view_of(table.state, game.to_move))
        decision.letters.append((BOT, ChooseMove(table.id, table.state.turn, level, view)))


def _record(decision: Decision, table: LiveTable, outcome: Outcome, now: int) -> GameRecord:
    outcome = replace(outcome, proof=decision.seats.proof)
    return record_of(table.state, outcome, table=table.id, room=decision.seats.room, now=now)


def _end(decision: Decision, record: GameRecord, instant: Instant) -> None:
    decision.ending = decision.change.ending = to_text(record)
    decision.change.due = instant.now + _SETTLE_AGAIN_MS


def _after_the_game(
    decision: Decision, stored: StoredTable, work: Work, instant: Instant, table: LiveTable | None
) -> Decision:
    change = decision.change
    _answer_requests(decision, stored, work, None)
    if stored.ending and work.settled_as is None:
        decision.ending, change.due = stored.ending, instant.now + _SETTLE_AGAIN_MS
        return decision
    if stored.ending and work.settled_as:
        change.settles = True
        # A table that was lost has no seq to go on from. Its gateways close its sockets instead.
        if stored.seq:
            change.seq += 1
            change.events = [to_text(Finished(work.table, change.seq, **asdict(work.settled_as)))]
    if stored.settled and work.seating:
        # Home has lost the settlement, in a failover or a restore.
        now = instant.wall_time
        lost = _record(decision, table, table.outcome(), now) if table else None
        decision.ending = to_text(lost or aborted_record(decision, now))
    return decision
