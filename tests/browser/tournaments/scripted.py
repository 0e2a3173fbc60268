"""A duplicate tournament of 3,000 entrants, as a scripted gateway serves it."""

from tests.browser.scripted_gateway import HAND, record_of

ID = "ABCD2345"
PATH = f"tournaments/{ID}"
NOW = 1_800_000_000_000
DEAL = {"id": ID, "scoring": "duplicate", "round": 9, "deal": 6, "number": 1000}


def standing(name, rank, **fields):
    scores = {"score": 77.77 - rank / 100, "total": 0, "rounds": [66.67] * 9}
    person = {"id": f"p{rank}", "name": name, "avatar": rank % 6}
    return person | scores | {"rank": rank, "attendance": "present", **fields}


def tournament_of(names, **fields):
    """In its last deal. We are its organiser, and in place 2,345."""
    you = standing(names[0], 2345, id="p")
    return {
        "id": ID,
        "name": names[0] * 2,
        "organiser": you,
        "mode": "classic",
        "bids": [10, 20],
        "rounds": 9,
        "deals": 6,
        "scoring": "duplicate",
        "size": 3000,
        "break_seconds": 30,
        "state": "running",
        "started_at": NOW,
        "round": 9,
        "deal": 6,
        "next_round_at": None,
        "entrants": 3000,
        "joinable": False,
        "now": NOW,
        "tables_playing": 1000,
        "poll_ms": 1000,
        "standings": [standing(names[rank % 3], rank) for rank in range(1, 51)],
        "you": you,
        **fields,
    }


def round_of(names):
    """At our table, as at 299 others, seat 0 has scored 40 in the last deal."""
    people = [standing(name, seat + 1) for seat, name in enumerate(names)]
    played = {"state": "played", "table": "past", "players": ["p", "p2", "p3"], "landlord": 0}
    played |= {"scores": [40, -20, -20], "shares": [75.025, 25, 25], "stake": 20, "multiplier": 1}
    table = {"players": people, "games": [played | {"deal": deal} for deal in range(1, 7)]}
    scores = [(12_800, 100, 95.05), (40, 300, 75.025), (0, 1, 60), (-40, 599, 29.9)]
    seat = [
        {"score": score, "tables": tables, "share": share, "table": "past"}
        for score, tables, share in scores
    ]
    return {
        "round": 9,
        "count": 1000,
        "tables": [table | {"number": number} for number in range(1, 21)],
        "yours": table | {"number": 1000, "players": [people[0] | {"id": "p"}, *people[1:]]},
        "comparisons": [{"deal": deal, "seats": [seat] * 3} for deal in range(1, 7)],
    }


def serve(gateway, names, **fields):
    tournament = gateway.replies[PATH] = tournament_of(names, **fields)
    gateway.replies["tournaments"] = {"now": NOW, "tournaments": [tournament | {"entered": True}]}
    gateway.replies[f"{PATH}/rounds/9"] = round_of(names)
    gateway.replies["games/past"] = record_of(names, hands=[HAND] * 3, history=[])
