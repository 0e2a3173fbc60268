"""Rules for every level. Self-play taught none of them, but people expect them."""

from contextlib import suppress

from ddz_ai.endgame.search import Search, is_near_the_end
from ddz_ai.endgame.solver import OutOfNodes
from ddz_ai.turn import legal_turns
from ddz_engine import Play, SeatView, classify, next_seat, ranks_of, wild_readings

_NODES_AGAINST_AN_OPEN_HAND = 200


def decent_turns(view: SeatView, among: list[Play | None] | None = None) -> list[Play | None]:
    """The legal turns, less those that fail to go out, lose to an open hand or bomb a partner."""
    turns = among or legal_turns(view)
    if last_plays := [play for play in turns if play and len(play.ranks) == len(view.hand)]:
        return [max(last_plays, key=lambda play: play.is_bomb)]
    if view.shown and view.seat != view.landlord and len(turns) > 1:
        turns = _sure_turns(view, turns) or turns
        turns = _turns_that_stop_the_landlord(view, turns) or turns
    if partner_holds_the_table(view) and not _landlord_may_go_out_next(view):
        return [play for play in turns if not (play and play.is_bomb)] or turns
    return turns


def partner_holds_the_table(view: SeatView) -> bool:
    return view.last_play is not None and view.landlord not in (view.seat, view.last_seat)


def _landlord_may_go_out_next(view: SeatView) -> bool:
    following = next_seat(view.seat)
    return following == view.landlord and view.cards_left[following] == len(view.last_play or "")


def _sure_turns(view: SeatView, turns: list[Play | None]) -> list[Play | None]:
    """Beside an open hand a peasant can tell where every card lies, and so solve a short ending."""
    sure = []
    if is_near_the_end(view):
        search = Search(view, _NODES_AGAINST_AN_OPEN_HAND)
        with suppress(OutOfNodes):
            for turn in turns:
                if search.always_wins(turn):
                    sure.append(turn)
    return sure


def _turns_that_stop_the_landlord(view: SeatView, turns: list[Play | None]) -> list[Play | None]:
    """Those after which the open hand cannot be played whole."""
    shown = ranks_of(view.shown or ())
    readings = wild_readings(shown, view.wild) if view.wild else [classify(shown)]
    last_plays = [play for play in readings if play]

    def lets_out(turn: Play | None) -> bool:
        if turn is None and view.last_seat == view.landlord:
            return bool(last_plays)
        to_beat = turn or view.play_to_beat
        return to_beat is not None and any(play.beats(to_beat) for play in last_plays)

    return [turn for turn in turns if not lets_out(turn)]
