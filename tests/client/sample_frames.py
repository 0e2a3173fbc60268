"""Well-formed frames of one small game, in which seat 0 holds the deck's first 17 cards."""

from ddz_engine import DECK

HAND, OTHER_HAND, KITTY = list(DECK[:17]), list(DECK[17:34]), list(DECK[51:])


def welcome(state="idle", room=None, last_game=None):
    player = {"id": "p", "name": "Ann", "balance": 10_000, "games": 0, "wins": 0}
    return {
        "type": "welcome",
        "protocol": 1,
        "player": player,
        "state": state,
        "room": room,
        "last_game": last_game,
    }


def upcoming(turn, seat):
    return {"turn": turn, "seat": seat, "ms_left": 1000}


def table(**changes):
    seat = {"name": "Ann", "bot": False, "online": True, "autoplay": False, "cards_left": 17}
    return {
        "type": "table",
        "table": "t1",
        "seq": 10,
        "room": "1-2-3",
        "bids": [1, 2, 3],
        "seat": 0,
        "seats": [seat] * 3,
        "cut": "KS",
        "deal_start": None,
        "phase": "bidding",
        "hand": HAND,
        "landlord": None,
        "kitty": None,
        "stake": None,
        "multiplier": 1,
        "history": [],
        "next": upcoming(5, 0),
        **changes,
    }


def event(kind, seq, **fields):
    return {"type": kind, "table": "t1", "seq": seq, "next": None, **fields}


def finished(seq):
    return event(
        "finished",
        seq,
        reason="no_bids",
        winner=None,
        spring=None,
        multiplier=1,
        scores=[0, 0, 0],
        deltas=[0, 0, 0],
        hands=[HAND, OTHER_HAND, list(DECK[34:51])],
    )


def error(code):
    return {"type": "error", "code": code, "message": "No."}


QUEUED = {"type": "queued", "room": "1-2-3"}
