"""One tournament, driven over HTTP by its organiser."""

import asyncio

from tests.harness.checked_socket import WAIT_S
from tests.harness.game import Game

QUICK = {"name": "Friday cup", "room": "10-20", "rounds": 1, "deals": 1, "break_seconds": 0}


def token_of(who):
    return {"X-DDZ-Token": getattr(who, "account", who).token}


def refusal(response):
    return response.status_code, response.json().get("cause") or response.json()["code"]


class Cup:
    def __init__(self, lobby, organiser, id):
        self.lobby, self.organiser, self.id = lobby, organiser, id
        self.path = f"/api/tournaments/{id}"

    @classmethod
    async def made(cls, lobby, entrants=(), **terms):
        organiser = await lobby.sign_up()
        made = await lobby.http.post(
            "/api/tournaments", json=QUICK | terms, headers=token_of(organiser)
        )
        assert made.status_code == 201, made.text
        cup = cls(lobby, organiser, made.json()["id"])
        for entrant in entrants:
            await cup.do("join", entrant)
        return cup

    @classmethod
    async def started(cls, lobby, count, **terms):
        """With that many new players, each on line."""
        players = [await lobby.connect() for _ in range(count)]
        cup = await cls.made(lobby, players, **terms)
        await cup.do("start")
        return cup, players

    async def ask(self, action, who=None, **body):
        headers = token_of(who or self.organiser)
        return await self.lobby.http.post(f"{self.path}/{action}", json=body, headers=headers)

    async def do(self, action, who=None, **body):
        response = await self.ask(action, who, **body)
        assert response.status_code == 200, response.text
        return response.json()

    async def read(self, part="", **query):
        return await self.lobby.get(self.path + part, params=query)

    async def until(self, condition=lambda _: True, part="", **fields):
        async with asyncio.timeout(WAIT_S):
            while True:
                read = (await self.lobby.http.get(self.path + part)).json()
                if "code" not in read and fields.items() <= read.items() and condition(read):
                    return read
                await asyncio.sleep(0.02)


async def games_of(players, round=1, deal=1):
    """Once all of them sit at that deal. They must fill their tables."""

    def is_there(player):
        tables = player.all("table")
        which = tables[-1]["tournament"] if tables else None
        return which and (which["round"], which["deal"]) == (round, deal)

    by_table = {}
    for player in players:
        await player.until(lambda player=player: is_there(player))
        by_table.setdefault(player.table.id, []).append(player)
    return [Game(seated) for seated in by_table.values()]


async def landlord_wins(game):
    return await game.run_out(await game.bid_top())
