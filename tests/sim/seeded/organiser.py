"""In a third of the seeds most players are in a tournament, which they leave and come back to."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.http.refusals import Refused
from ddz_tournament_state import actions
from ddz_tournament_state.making import Wanted
from ddz_tournament_state.reading import Reader
from tests.tournaments.checks import wrongly_counted

_SCORING_BY_SEED = {3: "duplicate", 4: "chips"}


class Organiser:
    def __init__(self, world):
        self._world, self._id = world, None
        self._random = Random(f"organiser {world.seed}")
        self._store = world.outside().store
        self._by = actions.Player(world.players[0].id)

    async def begin(self):
        world, store, random = self._world, self._store, self._random
        if scoring := _SCORING_BY_SEED.get(world.seed % 6):
            room, pause = random.choice(("10-20", "rob-10", "wild-10")), random.choice((0, 0.5))
            wanted = Wanted("Cup", room, 3, random.choice((1, 2)), scoring, break_seconds=pause)
            self._id = await actions.create(store, random, world.rooms, wanted, self._by)
            for player in world.players[1:]:
                player.is_entrant = True
                await actions.join(store, self._id, player.id, random.randbytes(32).hex())
            await actions.start(store, random, self._id, self._by)

    async def meddle(self):
        store, random, id = self._store, self._random, self._id
        while id:
            await asyncio.sleep(random.uniform(0, 2))
            player, chance = random.choice(self._world.players), random.random()
            with suppress(Refused, Unavailable):
                if chance < 0.01:
                    await actions.call_off(store, random, id, self._by)
                elif chance < 0.04:
                    await actions.remove(store, id, player.id, self._by)
                elif chance < 0.2:
                    await actions.leave(store, id, player.id)
                else:
                    player.is_entrant = True
                    await actions.join(store, id, player.id, None)

    async def problems(self, ledger):
        if not self._id:
            return []
        world = self._world
        book = (await Reader(self._store, None).read(self._id)).sheet.book
        opened = Counter(given["slot"] for given in ledger.given.values())
        found = [f"{slot} was seated {times} times" for slot, times in opened.items() if times > 1]
        if ledger.given.keys() != {one.table for one in book.results if one.table}:
            found.append(f"{sorted(ledger.given)} were opened, and it has {book.results}")
        for client in world.clients if book.head.is_duplicate else ():
            watched = {
                one["table"] for one in client.seen("table", seat=None)
            } & ledger.given.keys()
            found += [f"{client.id} watched the duplicate deal at {table}" for table in watched]
        return found + list(wrongly_counted(book, world.record))
