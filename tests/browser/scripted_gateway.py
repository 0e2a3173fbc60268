"""A socket whose frames a test writes, for tables that a random deal would not give."""

import json
import time
from urllib.parse import urlsplit

from ddz_engine import DECK, pick_cards
from tests.browser.frame_log import FrameLog
from tests.harness.stack import NEVER

NAMES = ("Ann", "Bo", "Cy")
HAND = pick_cards(DECK, "33455678999TJQKA2")
KITTY = ("7D", "2D", "RJ")
ROOMS = [
    {"id": "-".join(map(str, bids)), "bids": bids, "min_balance": 32 * bids[-1]}
    | {"mode": "classic", "waiting": 2, "playing": 1200, "name": {"en": english, "zh": chinese}}
    for bids, english, chinese in (
        ([1, 2, 3], "Beginner", "新手场"),
        ([10, 20], "Casual", "初级场"),
        ([50, 100], "Skilled", "中级场"),
        ([200, 400], "Expert", "高级场"),
    )
] + [
    {"id": "rob-10", "bids": [10], "mode": "rob", "cap": 64, "min_balance": 1280}
    | {"waiting": 2, "playing": 1200, "name": {"en": "Rob and double", "zh": "抢地主场"}},
    {"id": "wild-10", "bids": [10], "mode": "wild", "cap": 64, "min_balance": 1280}
    | {"waiting": 2, "playing": 1200, "name": {"en": "Wild cards", "zh": "癞子场"}},
]
ROB = {"room": "rob-10", "bids": [10], "mode": "rob", "cap": 64}
WILD = ROB | {"room": "wild-10", "mode": "wild", "open_hand": True}
QR_CODE = (
    '<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="#fff"/></svg>'
)
OUTCOME = {
    "reason": "played",
    "winner": "landlord",
    "spring": None,
    "bombs": 0,
    "multiplier": 1,
    "scores": [40, -20, -20],
    "hands": [[], DECK[:17], DECK[17:34]],
}


def turn_of(seat, turn=0, ms_left=NEVER * 1000):
    return {"turn": turn, "seat": seat, "ms_left": ms_left}


def sitter(name, **fields):
    plain = {"bot": False, "online": True, "autoplay": False, "cards_left": 17}
    return {"name": name, **plain, **fields}


def record_of(names=NAMES, **fields):
    """A finished game's record: by default seat 0 has won as the landlord."""
    return {
        "table": "past",
        "room": "10-20",
        "bids": [10, 20],
        "mode": "classic",
        "practice": False,
        "seats": [{"name": name, "bot": False} for name in names],
        "cut": "4H",
        "landlord": 0,
        "kitty": KITTY,
        "stake": 20,
        "history": [{"type": "played", "seat": 0, "cards": ["BJ"]}],
        "finished_at": int(time.time() * 1000),
        **OUTCOME,
        **fields,
    }


def scorer(name, seat, **fields):
    return {"name": name, "seat": seat, "bot": False, "you": False, "total": 0, **fields}


def party_of(names=NAMES, **fields):
    """A full friends' table, of which we are the host, after one game."""
    scores = OUTCOME["scores"]
    return {
        "code": "ABCD2345",
        "watch_code": "WXYZ6789",
        "room": "10-20",
        "seat": 0,
        "host": 0,
        "bots": False,
        "playing": False,
        "seats": [{"name": name, "online": True, "ready": False} for name in names],
        "people": [scorer(names[at], at, total=scores[at], you=at == 0) for at in range(3)],
        "played": 1,
        "sheet": [{"table": "past", "scores": scores}],
        **fields,
    }


def career_of(name=NAMES[0], **fields):
    """A player of 12 rated games."""
    return {
        "id": "p",
        "name": name,
        "rating": 1542,
        "rated_games": 12,
        "min_games": 10,
        "rank": 3,
        "games": 12,
        "wins": 7,
        "chips": 380,
        "landlord": {"games": 4, "wins": 3},
        "peasant": {"games": 8, "wins": 4},
        "bombs": 5,
        "springs": 1,
        "best_win": {"chips": 320, "table": "past", "finished_at": 1_800_000_000_000},
        "ratings": [
            {"at": 1_800_000_000_000 + day * 86_400_000, "rating": 1500 + gain}
            for day, gain in enumerate((12, 3, -9, -20, -6, 9, 21, 14, 30, 45, 36, 42))
        ],
        **fields,
    }


def leaderboard_of(names=NAMES, **fields):
    """We are the first of them."""
    players = [
        {"id": f"p{at or ''}", "name": name, "avatar": at % 6, "games": 1200, "wins": 700 - at}
        | {"rank": at + 1, "rating": 1900 - at, "gain": 400 - at}
        for at, name in enumerate(names)
    ]
    return {"since": None, "min_games": 10, "players": players, **fields}


def daily_of(*deals, **fields):
    """Our day of the daily challenge. Each deal is a table's id and its points, or None."""
    figures = {"given_up": False, "score": -48, "par": -96, "margin": 48}
    return {
        "day": "2027-01-15",
        "deals": [{"table": table, "points": points, **figures} for table, points in deals],
        "points": sum(points or 0 for _, points in deals),
        "margin": 0,
        "deals_left": 6 - len(deals),
        "ms_to_next_day": 80_000_000,
        "streak": 0,
        "best_streak": 0,
        **fields,
    }


def bids_of(*amounts):
    """A history in which each seat from 0 has said one of these."""
    return [{"type": "bid", "seat": at % 3, "amount": amount} for at, amount in enumerate(amounts)]


def doubles_of(**by_name):
    return [
        {"type": "doubled", "seat": NAMES.index(name), "on": on} for name, on in by_name.items()
    ]


def play_of(seat, held, stands_for=None):
    """An entry of a wild game's history. The ranks that are held go from low to high."""
    cards = pick_cards(DECK, held)
    return {"type": "played", "seat": seat, "cards": cards, "as": stands_for or held}


class ScriptedSocket:
    """The server's end of whichever socket last began with `greeting`."""

    def __init__(self, greeting, seat, hand):
        self.greeting = greeting
        self.requests = FrameLog()
        self.is_down = False
        self._own = {"seat": seat, "hand": hand}
        self._socket = None
        self._tables = self._seq = self._turn = 0

    @property
    def table(self):
        return f"{self.greeting}-{self._tables:020}"

    async def go_down(self):
        """Drop the socket, and turn new ones away until `is_down` is cleared."""
        self.is_down = True
        await self._socket.close()

    async def deal(self, to_move=0, again=False, ms_left=NEVER * 1000, **fields):
        """A new table: by default we are seat 0, and to make the first bid. Or the last `again`."""
        await self.requests.expect(self.greeting)
        self._tables += not again
        table = {
            "type": "table",
            "room": "10-20",
            "bids": [10, 20],
            "mode": "classic",
            "practice": False,
            **self._own,
            "seats": [sitter(name) for name in NAMES],
            "cut": "4H",
            "deal_start": 0,
            "phase": "bidding",
            "landlord": None,
            "kitty": None,
            "stake": None,
            "multiplier": 1,
            "history": [],
        }
        self._send_in_turn({**table, **fields}, to_move, ms_left)

    async def deal_under_way(self, to_move=0, **fields):
        """A new table whose bidding is over: by default seat 2 is the landlord."""
        under_way = {"phase": "playing", "landlord": 2, "kitty": KITTY, "stake": 20}
        await self.deal(to_move, **{**under_way, **fields})

    def event(self, kind, /, to_move, **fields):
        self._send_in_turn({"type": kind, **fields}, to_move)

    def played(self, seat, cards, kind, multiplier=1, stands_for=None):
        fields = {"seat": seat, "cards": cards, "kind": kind, "multiplier": multiplier}
        fields |= {"as": stands_for} if stands_for else {}
        self._send_in_turn({"type": "played", "by": "player", **fields}, (seat + 1) % 3)

    def finish(self, **fields):
        """By default we have won as the landlord."""
        outcome = OUTCOME | fields
        self.event("finished", None, deltas=outcome["scores"], **outcome)

    def send(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, **fields}))

    def answer(self, request, kind, **fields):
        self.send(kind, re=request.get("id"), **fields)

    def _send_in_turn(self, frame, to_move, ms_left=NEVER * 1000):
        self._seq += 1
        self._turn += 1
        upcoming = None if to_move is None else turn_of(to_move, self._turn, ms_left)
        place = {"table": self.table, "seq": self._seq, "next": upcoming}
        self._socket.send(json.dumps({**frame, **place}))

    def receive(self, socket, request):
        self._socket = socket
        if request["type"] == "ping":
            self.answer(request, "ok")
        self.requests.add(request)


class ScriptedGateway(ScriptedSocket):
    """It says `welcome` and answers pings. Every other request waits for the test."""

    def __init__(self, name=NAMES[0]):
        super().__init__("hello", seat=0, hand=HAND)
        self.watcher = ScriptedSocket("watch", seat=None, hand=[])
        self.player = {"id": "p", "name": name, "balance": 10_000, "games": 0, "wins": 0}
        self.welcome = {"state": "idle", "room": None, "last_game": None}
        self.replies = {"me": self.player, "rooms": ROOMS, "sessions/current": {"token": None}}
        self.replies |= {"notice": {}, "features": {"ratings": True}, "me/presence": {}}
        self.replies |= {"tournaments": {"tournaments": []}, "players/p/places": {"places": []}}
        self.replies["me/daily"] = daily_of()
        """What each path below /api/ gives. Any other is `unavailable`."""
        self.calls = FrameLog()
        """The HTTP requests, each with its path as its type."""

    async def attach(self, context):
        await context.route_web_socket("**/ws", self._accept)
        await context.route("**/api/**", self._reply)

    def receive(self, socket, request):
        super().receive(socket, request)
        if request["type"] == "hello":
            self.answer(request, "welcome", protocol=1, player=self.player, **self.welcome)

    async def _reply(self, route):
        path = urlsplit(route.request.url).path.removeprefix("/api/")
        if path == "qr":
            await route.fulfill(body=QR_CODE, content_type="image/svg+xml")
        elif path in self.replies:
            await route.fulfill(json=self.replies[path])
        else:
            await route.fulfill(status=503, json={"code": "unavailable"})
        self.calls.add({"type": path})

    async def _accept(self, socket):
        if self.is_down or self.watcher.is_down:
            await socket.close()
            return
        end = None

        def receive(text):
            nonlocal end
            request = json.loads(text)
            end = end or (self.watcher if request["type"] == "watch" else self)
            end.receive(socket, request)

        socket.on_message(receive)
