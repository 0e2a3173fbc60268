"""What leaves a table besides its events. Hidden cards pass only through `view_of`."""

from msgspec import UNSET
from msgspec.structs import asdict

from ddz_engine import (
    Seat,
    SeatView,
    cut_point,
    deal_start,
    hints,
    pick_cards,
    public_view,
    ranks_of,
    seat_view,
    wild_hints,
)
from ddz_protocol.moves import past_move, read_moves, split_cards
from ddz_protocol.public import frames
from ddz_protocol.public.records import GameRecord, RecordedSeat
from ddz_table_state.makers import recorded_history
from ddz_table_state.state import Millis, TableState


def view_of(state: TableState, seat: Seat | None) -> SeatView:
    """A watcher has no seat."""
    game, history = state.game, read_moves(state.moves)
    return public_view(game, history) if seat is None else seat_view(game, history, seat)


def hints_for(state: TableState, seat: Seat) -> frames.Hints:
    view = view_of(state, seat)
    hand = ranks_of(view.hand)
    if view.wild:
        plays = wild_hints(hand, view.wild, view.play_to_beat)
        moves = [play.move(seat, view.hand) for play in plays]
        return frames.Hints([move.cards for move in moves], [move.ranks for move in moves])
    ranks = [play.ranks for play in hints(hand, view.last_play)]
    return frames.Hints([pick_cards(view.hand, one) for one in ranks], ranks)


def table_frame(
    state: TableState,
    seat: Seat | None,
    *,
    table: str,
    room: str,
    seq: int,
    now: Millis,
    commitment: str | None,
) -> frames.TableSnapshot:
    view = view_of(state, seat)
    return frames.TableSnapshot(
        table=table,
        seq=seq,
        room=room,
        bids=view.room_bids,
        practice=state.practice,
        party=state.party,
        tournament=state.tournament,
        seat=seat,
        seats=[
            frames.SeatInfo(
                name=sitter.name,
                bot=sitter.bot,
                online=sitter.online,
                autoplay=sitter.autoplay,
                cards_left=cards_left,
                avatar=sitter.avatar,
            )
            for sitter, cards_left in zip(state.seats, view.cards_left, strict=True)
        ],
        cut=state.cut,
        deal_start=deal_start(cut_point(state.cut)),
        phase=view.phase,
        hand=view.hand,
        landlord=view.landlord,
        kitty=view.kitty,
        stake=None if view.landlord is None else view.stake,
        multiplier=view.multiplier,
        history=tuple(map(past_move, view.history)),
        next=state.next(now),
        level=state.level,
        mode=view.mode,
        cap=view.cap,
        redeals=state.redeals,
        commitment=commitment,
        wild=view.wild,
        open_hand=view.open_hand,
        shown=view.shown,
    )


def record_of(
    state: TableState, outcome: frames.Outcome, *, table: str, room: str, now: Millis
) -> GameRecord:
    """A finished game, with nothing hidden any more."""
    game, mode = state.game, state.game.mode
    return GameRecord(
        table=table,
        room=room,
        started_at=state.started_at,
        finished_at=now,
        bids=mode.bids,
        mode=mode.name,
        cap=mode.cap,
        open_hand=mode.open_hand,
        wild=game.wild,
        redeals=state.redeals,
        practice=state.practice,
        party=state.party,
        tournament=state.tournament,
        seats=tuple(
            RecordedSeat(sitter.name, sitter.bot, sitter.avatar, sitter.level or UNSET)
            for sitter in state.seats
        ),
        deck=split_cards(state.deck),
        cut=state.cut,
        history=recorded_history(state),
        landlord=game.landlord,
        stake=game.stake or None,
        kitty=game.kitty,
        **asdict(outcome),
    )
