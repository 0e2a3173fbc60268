"""Players who play game after game through the Python client, with every frame checked."""

import asyncio
import logging
import random
from contextlib import suppress

import httpx

from ddz_ai import choose_move
from ddz_client import Client, DdzError, Patience
from ddz_engine import Bid, PlayCards
from tests.chaos.witness import Testimony, Witness

# Players quick to come back, so that the waits measured are the server's.
PATIENCE = Patience(longest_retry_s=0.5)
# Those who play; those who play two bots; those who let every clock run out; one left in a queue.
_ROOMS = {"player": "1-2-3", "practiser": "1-2-3", "sleeper": "10-20", "loner": "50-100"}
# What a player may be told when their seat, or their last game's end, has been undone.
_AFTER_A_LOSS = ("not_seated", "already_seated", "not_found")


class Member:
    def __init__(self, crowd, kind, account, urls):
        self.kind = kind
        self.id, self.name = account["id"], account["name"]
        witness = Witness(crowd.testimony, attentive=kind != "sleeper")
        self.client = Client(urls, account["token"], patience=PATIENCE, observer=witness)
        self._crowd = crowd
        self.task = asyncio.create_task(self._live())

    @property
    def table(self):
        state = self.client.state
        return state.table if state.status == "playing" else None

    async def _live(self):
        async with self.client:
            while not self._crowd.going_home:
                ask = self.client.practice if self.kind == "practiser" else self.client.join
                try:
                    if not self.table:
                        await ask(_ROOMS[self.kind])
                    await self.client.play_game(self._decide)
                except DdzError as error:
                    sent_home = self._crowd.going_home and error.code == "not_seated"
                    undone = self._crowd.testimony.may_lose and error.code in _AFTER_A_LOSS
                    if error.code == "server_full":
                        self._crowd.turned_away += 1
                        await asyncio.sleep(0.5)
                    elif not (sent_home or undone):
                        raise

    async def _decide(self, view):
        table = self.client.state.table
        move = Bid(view.seat, view.room_bids[-1]) if view.phase == "bidding" else choose_move(view)
        crowd, turn = self._crowd, table.turn
        if self.kind == "sleeper":
            while self.table and not crowd.going_home:
                if self.table.turn != turn:
                    break
                await asyncio.sleep(0.1)
            return Bid(view.seat, 0) if view.phase == "bidding" else move
        if not crowd.going_home:
            await asyncio.sleep(random.uniform(0, 2 * crowd.think_seconds))
        if isinstance(move, PlayCards) and len(move.cards) == len(view.hand):
            crowd.at_last_move.add(table.id)
            await crowd.may_go_out.wait()
            crowd.at_last_move.discard(table.id)
        else:
            await crowd.may_move.wait()
        return move


class Crowd:
    def __init__(self, urls, think_seconds, bot_delay):
        self.testimony = Testimony(bot_delay)
        self.think_seconds = think_seconds
        self.members = []
        self.going_home = False
        self.turned_away = 0
        self.at_last_move = set()
        self.may_move, self.may_go_out = asyncio.Event(), asyncio.Event()
        self.may_move.set()
        self.may_go_out.set()
        self._urls = urls
        logging.getLogger("ddz_client").addHandler(self.testimony)
        logging.getLogger("ddz_client").setLevel(logging.INFO)

    @property
    def tables(self):
        return {member.table.id for member in self.present if member.table}

    @property
    def present(self):
        return [member for member in self.members if not member.task.done()]

    async def add(self, kind, count, gateway=None):
        async with httpx.AsyncClient(base_url=self._urls[0], trust_env=False) as http:
            for _ in range(count):
                number = len(self.members)
                account = (await http.post("/api/players", json={"name": f"p{number}"})).json()
                first = number % len(self._urls) if gateway is None else gateway
                urls = self._urls[first:] + self._urls[:first]
                self.members.append(Member(self, kind, account, urls))
        return self.members[len(self.members) - count :]

    def vanish(self, member):
        if member.table:
            self.testimony.absent_seats.add((member.table.id, member.table.seat))
        member.task.cancel()

    def raise_failures(self):
        for member in self.members:
            if member.task.done() and not member.task.cancelled():
                member.task.result()

    async def leave_queues(self):
        for member in self.present:
            if member.client.state.status == "queued":
                with suppress(DdzError):
                    await member.client.cancel()

    async def close(self):
        logging.getLogger("ddz_client").removeHandler(self.testimony)
        for member in self.members:
            member.task.cancel()
        await asyncio.gather(*(member.task for member in self.members), return_exceptions=True)
