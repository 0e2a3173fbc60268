"""A player who plays on their own, tries every request, and remembers what they were answered."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from ddz_ai import choose_move
from ddz_engine import MODE_NAMES, Bid, Double, Move, Pass
from tests.sim import clock
from tests.sim.player import Player
from tests.sim.seeded.onlooker import any_watch_request

SEEKS_A_TABLE = ("join", "practice", "daily", "party_ready")
_HELLO_SECONDS = 2
_ROOMS = "10-20", "rob-10", "wild-10"


@dataclass
class Asked:
    request: dict
    # For a request that can make a move: that move, and how many the game had before it.
    move: Move | None = None
    moves_before: int = 0
    # Until one comes that is not `unavailable`, the outcome is unknown.
    answer: dict | None = None

    @property
    def refused(self):
        return bool(self.answer) and self.answer["type"] == "error"

    @property
    def accepted(self):
        return bool(self.answer) and not self.refused


class RestlessPlayer(Player):
    def __init__(self, world, player_id, token):
        super().__init__(world, player_id, token)
        self.asked = {}
        # A calm player only moves, so that no `sync` or new socket repairs what the services lost.
        self.calm = False
        # From an answered `cancel` until the next `join` or `practice`.
        self.withdrawn = False
        self.welcomed_at = None
        self.party = None
        self.is_entrant = False
        self._was_ever_ready = False
        self._unavailable_id = None
        self._stirred = asyncio.Event()
        self._random = Random(world.random.random())
        # How often each is chosen. All favour the same room, or few tables would fill.
        self._rooms = dict.fromkeys((*_ROOMS, "1-2-3"), 1) | {_ROOMS[world.seed % 3]: 18}

    @property
    def connected(self):
        return self.welcomed_at is not None and self.wire.open

    @property
    def deleted(self):
        return not self.world.probe.player(self.id)["name"]

    def lost(self, wire, code):
        super().lost(wire, code)
        self._stirred.set()

    def take(self, frame):
        super().take(frame)
        self._stirred.set()
        if frame["type"] == "welcome":
            self.welcomed_at = clock.now()
            self.party = self.party if frame["party"] else None
        elif frame["type"] in ("party", "party_left"):
            self.party = frame if frame["type"] == "party" else None
        elif asked := self.asked.get(frame.get("re")):
            if frame.get("code") == "unavailable":
                self._unavailable_id = frame["re"]
            elif not asked.answer:
                asked.answer = frame

    async def live(self):
        while not self.failure:
            await asyncio.sleep(self._random.uniform(0.02, 0.15))
            await self._come_back()
            if self.state.status == "playing":
                await self._act_at_table()
            elif self._feels_like(0.02) if self.is_entrant else not self.calm:
                await self._act_in_lobby()
            if self._feels_like(0.004):
                self._drop()
        # Their picture of the game can no longer be trusted; autoplay will end it.
        if self.wire:
            self.wire.cut()

    def _feels_like(self, chance):
        return not self.calm and self._random.random() < chance

    async def _act_in_lobby(self):
        idle = self.state.status == "idle"
        room = self._random.choices(tuple(self._rooms), tuple(self._rooms.values()))[0]
        mode = self._random.choice((None, *MODE_NAMES))
        if self.party and self._feels_like(0.9):
            await self._act_among_friends(self.party)
        elif self._feels_like(0.05):
            await self._ask(any_watch_request(self.world, self._random))
        elif self._feels_like(0.06 if idle else 0.01):
            kind = "watch_code" if self._feels_like(0.05) else "code"
            codes = [other.party[kind] for other in self.world.players if other.party]
            join = codes and {"type": "party_join", "code": self._random.choice(codes)}
            await self._ask(join or {"type": "party_open", "room": room, "mode": mode})
        elif self._feels_like(0.3 if idle else 0.03):
            await self._ask({"type": "join", "room": room})
            if self._feels_like(0.3):
                await self._ask({"type": "cancel"})
                # Long enough for a late copy of the `join` to show.
                await asyncio.sleep(self._random.uniform(0, 2))
        elif self._feels_like(0.02):
            await self._ask({"type": "cancel"})
        elif self._feels_like(0.01):
            level = self._random.choice((None, "easy"))
            await self._ask({"type": "practice", "room": room, "level": level, "mode": mode})
        elif self._feels_like(0.02):
            await self._ask({"type": "daily"})

    async def _act_among_friends(self, party):
        if self._feels_like(0.02):
            await self._ask({"type": "party_leave"})
        elif self._feels_like(0.02):
            await self._ask({"type": "party_remove", "seat": self._random.randrange(3)})
        elif self._feels_like(0.02):
            await self._ask({"type": "party_new_code"})
        elif self._feels_like(0.1):
            await self._ask({"type": "party_bots", "on": self._feels_like(0.9)})
        elif self._feels_like(0.03 if party["seats"][party["seat"]]["ready"] else 0.5):
            await self._ask({"type": "party_ready", "on": self._feels_like(0.9)})

    async def _act_at_table(self):
        table = self.table
        if table is None:
            return
        automatic = table.seats[table.seat]["autoplay"]
        if self._feels_like(0.01):
            await self._ask({"type": self._random.choice(("sync", "sync", "cancel"))})
        elif self._feels_like(0.1 if automatic else 0.015):
            await self._ask({"type": "autoplay", "table": table.id, "on": not automatic})
        elif self._feels_like(0.01):
            await self._ask({"type": "say", "table": table.id, "phrase": "hurry_up"})
        elif self._feels_like(0.002):
            await self._ask({"type": "leave", "table": table.id})
        elif self._feels_like(0.005):
            await self._ask({"type": "resign", "table": table.id})
        elif table.my_turn and (not automatic or self._feels_like(0.1)):
            await self._take_turn(table)

    async def _take_turn(self, table):
        view = table.view()
        if view.phase == "bidding":
            move = Bid(view.seat, self._random.choice(view.legal_bids))
        elif view.phase == "doubling":
            opens = view.open_hand and view.seat == view.landlord and self._random.random() < 0.5
            move = Double(view.seat, self._random.random() < 0.5, opens)
        else:
            move = choose_move(view)
        request = table.request_for(move)
        if view.phase == "playing" and self._feels_like(0.15):
            request, move = {"type": "hint", "table": table.id, "turn": table.turn}, Pass(view.seat)
        if self._feels_like(0.03):
            # Either side of the deadline, so that the move races the timeout.
            await asyncio.sleep(self.world.settings.play_seconds + self._random.uniform(-0.3, 0.3))
        await self._ask(request, move, len(view.history))

    async def _ask(self, request, move=None, moves_before=0):
        """Send it, and again under the same id for as long as its outcome is unknown."""
        request = {"id": f"request-{len(self.asked)}", **request}
        if request["type"] in SEEKS_A_TABLE and self._random.random() < 0.8:
            request["entropy"] = self._random.randbytes(32).hex()
        asked = self.asked[request["id"]] = Asked(request, move, moves_before)
        self._was_ever_ready |= request["type"] == "party_ready"
        if request["type"] in SEEKS_A_TABLE:
            self.withdrawn = False
        while not (asked.answer or self.failure):
            await self._come_back()
            self._unavailable_id = None
            for _ in range(2 if self._feels_like(0.05) else 1):
                self.send(request)
            if self._feels_like(0.015):
                await asyncio.sleep(self._random.uniform(0, 0.005))
                self._drop()
            await self._until(
                lambda: asked.answer or self._unavailable_id == request["id"] or not self.connected
            )
            # Giving up leaves a command on its way that a later one must overrule.
            if self._feels_like(0.2):
                break
        # Friends may still start a game for which the player was ready.
        if request["type"] == "cancel" and asked.accepted and not self._was_ever_ready:
            self.withdrawn = True

    def _drop(self):
        self.welcomed_at = None
        if self.wire and self._random.random() < 0.3:
            self.wire.heard, self.wire = False, None
        elif self.wire:
            self.wire.cut()

    async def _come_back(self):
        while not self.connected:
            self.welcomed_at = None
            if self.wire:
                self.wire.cut()
            while self.deleted:  # noqa: ASYNC110 (a failover may undo it)
                await asyncio.sleep(1)
            longest = 2 * self.world.settings.grace_seconds if self._feels_like(0.2) else 0.3
            await asyncio.sleep(self._random.uniform(0, longest))
            if gateways := self.world.all("gateway"):
                self.dial(self._random.choice(gateways))
                await self._until(lambda: self.connected or not self.wire.open, _HELLO_SECONDS)

    async def _until(self, condition, seconds=None):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._stirred.clear()
                    await self._stirred.wait()
