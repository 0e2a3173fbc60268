"""What happens to players from outside their sockets: an operator, top-ups and deletions."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from ddz_admin.acting import Acting
from ddz_gateway.accounts.accounts import Accounts
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.http.refusals import Refused


class Meddler:
    def __init__(self, world):
        self.done = Counter()
        self._world = world
        self._random = Random(world.random.random())
        self._acting = Acting(world.outside().store, "meddler")
        self._accounts = Accounts(world.outside())

    async def meddle(self):
        acts = (self._abort, self._refund, self._ruin_and_top_up, self._delete)
        while True:
            await asyncio.sleep(self._random.uniform(0, 3))
            act = self._random.choices(acts, (1, 2, 2, 0 if self.done["delete"] else 1))[0]
            player = self._random.choice([one for one in self._world.players if not one.deleted])
            with suppress(Refused, Unavailable):
                await act(player)
                self.done[act.__name__.strip("_")] += 1

    async def _abort(self, player):
        await self._acting.abort((await self._acting.looking.player(player.id))["table"] or "")

    async def _refund(self, player):
        await self._acting.refund(player.state.last_game or "")

    async def _ruin_and_top_up(self, player):
        await self._acting.adjust(player.id, 5 - self._world.balance(player), "ruin")
        for _ in range(2):
            with suppress(Refused):
                await self._accounts.top_up(player.id)

    async def _delete(self, player):
        await self._accounts.delete(await self._accounts.profile(player.token), player.token, "")
