"""A visitor with no account, who wanders from one table to the next."""

import asyncio
from random import Random

from tests.sim.player import Player


def any_watch_request(world, random):
    """For a game that a player knows of, which may be over or private; or for a friends' table."""
    targets = [{"table": player.table.id} for player in world.players if player.table]
    kind = random.choice(("code", "watch_code"))
    targets += [{"code": player.party[kind]} for player in world.players if player.party]
    return {"type": "watch", **random.choice(targets or [{"table": "none"}])}


class Onlooker(Player):
    def __init__(self, world, name, token):
        super().__init__(world, name, token)
        # A calm onlooker stays as they are, so that no new `watch` repairs what the services lost.
        self.calm = False
        self._random = Random(world.random.random())

    async def live(self):
        random = self._random
        while not (self.failure or self.calm):
            if gateways := self.world.all("gateway"):
                self._act(random, gateways)
            await asyncio.sleep(random.uniform(0, random.choice((0.05, 1))))

    def _act(self, random, gateways):
        if not (self.wire and self.wire.open) or random.random() < 0.03:
            self.dial(random.choice(gateways))
            self.send(any_watch_request(self.world, random))
        elif random.random() < (0.1 if self.watched_game else 0.6):
            self.send(any_watch_request(self.world, random))
        elif random.random() < 0.02:
            self.send({"type": "unwatch"})
