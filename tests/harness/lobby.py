"""One test's way into a stack: its own room, new players, and sockets that get closed."""

import asyncio
import functools
import itertools
import ssl

import httpx

from ddz_client import Account
from tests.harness.checked_socket import WAIT_S, CheckedSocket
from tests.harness.game import Game

# Nothing here uses TLS, and the default context is slow to load.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Lobby:
    def __init__(self, stack, first_number=1):
        self.stack = stack
        self.http = httpx.AsyncClient(
            base_url=stack.urls[0], timeout=WAIT_S, trust_env=False, verify=NO_CERTIFICATES
        )
        self._sockets = []
        self._numbers = itertools.count(first_number)

    @functools.cached_property
    def room(self):
        return self.stack.unused_room()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()
        closing = (socket.close() for socket in self._sockets)
        for failure in await asyncio.gather(*closing, return_exceptions=True):
            if failure:
                raise failure

    async def sign_up(self):
        name = f"Player {next(self._numbers)}"
        response = await self.http.post("/api/players", json={"name": name})
        assert response.status_code == 201, response.text
        return Account(response.json()["id"], name, response.json()["token"])

    async def open(self, account=None, url=None):
        """A socket that has not said hello."""
        socket = await CheckedSocket.open(url or self.stack.urls[0], account)
        self._sockets.append(socket)
        return socket

    async def connect(self, account=None, url=None):
        """A welcomed socket, with its table if seated. Without an account, a new player's."""
        socket = await self.open(account or await self.sign_up(), url)
        welcome = await socket.do("hello", token=socket.account.token)
        assert welcome["type"] == "welcome"
        if welcome["state"] == "playing":
            await socket.expect("table")
        return socket

    async def watch(self, url=None, **target):
        """A socket with no account, once its `watch` has been answered."""
        socket = await self.open(url=url)
        await socket.do("watch", **target)
        return socket

    async def connect_elsewhere(self, socket):
        """A new socket for the same player, through the other gateway."""
        other = next(url for url in self.stack.urls if url != socket.url)
        return await self.connect(socket.account, other)

    async def connect_three(self):
        """Three new players, spread over the gateways."""
        urls = itertools.cycle(self.stack.urls)
        return [await self.connect(url=next(urls)) for _ in range(3)]

    async def new_game(self, players=None):
        """Seat three players, new ones by default, in this test's room."""
        players = players or await self.connect_three()
        marks = [len(player.frames) for player in players]
        for player in players:
            assert (await player.do("join", room=self.room))["type"] == "queued"
        for player, mark in zip(players, marks, strict=True):
            await player.expect("table", since=mark)
        return Game(players)

    async def get(self, path, **options):
        response = await self.http.get(path, **options)
        assert response.status_code == 200, response.text
        return response.json()

    async def me(self, player):
        token = player.account.token
        return await self.get("/api/me", headers={"Authorization": f"Bearer {token}"})

    async def record(self, table):
        return await self.get(f"/api/games/{table}")

    async def expect_counts(self, waiting, playing, room=None):
        """Poll, since nothing tells a client that a room's counts have changed."""
        counts = None
        try:
            async with asyncio.timeout(WAIT_S):
                while counts != (waiting, playing):
                    if counts:
                        await asyncio.sleep(0.02)
                    rooms = {listed["id"]: listed for listed in await self.get("/api/rooms")}
                    listed = rooms[room or self.room]
                    counts = listed["waiting"], listed["playing"]
        except TimeoutError:
            raise AssertionError(f"counts stayed at {counts}, not {waiting, playing}") from None
