"""A client wired straight to a gateway's hub. Every frame goes through the frame checker."""

import asyncio
import itertools
import json

from ddz_ai import choose_move
from ddz_client import PlayerState, WatcherState
from ddz_engine import Bid
from ddz_gateway.sockets.connection import Connection
from tests.harness.frame_checker import FrameChecker
from tests.harness.frame_schemas import check_against_asyncapi


class Wire:
    def __init__(self, gateway, player):
        self.open = True
        # Where false, the client has moved on and the gateway has not noticed.
        self.heard = True
        self.gateway = gateway
        self._player = player
        self._connection = Connection(gateway.service, self)
        gateway.wires[self] = None

    def send(self, frame):
        if self.open and self.heard:
            self._player.take(json.loads(frame))

    def close(self, code, _reason):
        self.cut(code)

    def cut(self, code=1006):
        if self.open:
            self.open = False
            del self.gateway.wires[self]
            asyncio.get_running_loop().call_soon(self._connection.closed)
            self._player.lost(self, code)

    def write(self, frame):
        asyncio.get_running_loop().call_soon(self._connection.receive, json.dumps(frame))


class Player:
    def __init__(self, world, player_id, token):
        self.world = world
        self.id = player_id
        self.token = token
        self.state = PlayerState()
        self.watching = WatcherState()
        self.requests = []
        self.frames = []
        self.close_codes = []
        self.failure = None
        self.wire = None
        self._checker = FrameChecker()
        self._request_ids = (f"{player_id}-{number}" for number in itertools.count())

    @property
    def table(self):
        return self.state.table

    @property
    def watched_game(self):
        return self._checker.watched_game

    def seen(self, kind, /, **fields):
        wanted = {"type": kind, **fields}.items()
        return [frame for frame in self.frames if wanted <= frame.items()]

    def take(self, frame):
        self.frames.append(frame)
        try:
            check_against_asyncapi(frame)
            self._checker.received(frame)
            self.state.apply(frame)
            self.watching.apply(frame)
        except Exception as failure:  # Raised here, it would look like the gateway's own.
            self.failure = self.failure or failure

    def lost(self, _wire, code):
        self.close_codes.append(code)

    def dial(self, gateway):
        if self.wire:
            self.wire.cut()
        self._checker.opened()
        self.wire = Wire(gateway, self)
        return self.token and self.send({"type": "hello", "token": self.token})

    def send(self, frame):
        frame = {"id": next(self._request_ids), **frame}
        self._checker.sent(frame)
        self.requests.append(frame)
        self.wire.write(frame)
        return frame

    async def connect(self, gateway):
        return await self.answer_to(self.dial(gateway))

    async def request(self, kind, **fields):
        return await self.answer_to(self.send({"type": kind, **fields}))

    async def answer_to(self, request):
        start = len(self.frames)

        def answers():
            return [frame for frame in self.frames[start:] if frame.get("re") == request["id"]]

        await self.world.until(answers)
        return answers()[0]

    def next_move(self):
        """A request for a sound move. It bids the most, so that every game is played out."""
        view = self.table.view()
        bidding = view.phase == "bidding"
        return self.table.request_for(
            Bid(view.seat, view.legal_bids[-1]) if bidding else choose_move(view)
        )
