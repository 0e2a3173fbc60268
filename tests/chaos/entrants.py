"""Six players in one tournament, who play through the Python client while the faults come."""

import asyncio
import random
from collections import Counter

from ddz_client import Client, create_tournament, join_tournament, sign_up
from tests.chaos.crowd import PATIENCE
from tests.chaos.witness import Witness
from tests.harness.game import eager_move

_TABLES, _DEALS = 2, 2


class Entrants:
    def __init__(self, crowd, urls):
        self._crowd, self._urls = crowd, urls
        self._tasks = []

    async def begin(self, scoring, rounds):
        url, count = self._urls[0], 3 * _TABLES
        accounts = [await sign_up(url, f"{scoring} {number}") for number in range(count)]
        terms = {"rounds": rounds, "deals": _DEALS, "size": count, "break_seconds": 0}
        made = await create_tournament(
            url, accounts[0].token, scoring, "1-2-3", scoring=scoring, **terms
        )
        self._tasks = [asyncio.create_task(self._play(made["id"], one)) for one in accounts]

    async def _play(self, id, account):
        urls, witness = (
            random.sample(self._urls, len(self._urls)),
            Witness(self._crowd.testimony, True),
        )
        async with Client(urls, account.token, patience=PATIENCE, observer=witness) as client:
            await join_tournament(urls[0], account.token, id)
            return await client.play_tournament(id, self._decide)

    async def _decide(self, view):
        if not self._crowd.going_home:
            await asyncio.sleep(random.uniform(0, 2 * self._crowd.think_seconds))
        return eager_move(view)

    async def check(self, records):
        """It has ended, each deal was played once at each table, and each game counts once."""
        ended, *_ = await asyncio.gather(*self._tasks)
        assert ended["state"] == "finished"
        played = {
            table: record
            for table, record in records.items()
            if (record["tournament"] or {}).get("id") == ended["id"]
        }
        assert sorted(game["table"] for game in ended["games"]) == sorted(played)
        slots = {(game["round"], game["deal"], game["number"]) for game in ended["games"]}
        assert len(slots) == len(played) == ended["rounds"] * _DEALS * _TABLES
        totals = Counter()
        for record in played.values():
            for seat, score in zip(record["seats"], record["scores"], strict=True):
                totals[seat["name"]] += score
        assert {one["name"]: one["total"] for one in ended["standings"]} == dict(totals)

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
