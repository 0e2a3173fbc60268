"""Tables that play one game for chips after another, while something else goes on."""

import asyncio
import time
from contextlib import asynccontextmanager

from tests.harness.game import TOP_BID, longest_lead


class Play:
    def __init__(self):
        # Seconds from a move's sending until all three had its event and, at the end, were paid.
        self.waits = []
        self.games = 0


@asynccontextmanager
async def playing(lobby, tables, think_seconds=0):
    play, is_ending = Play(), False

    async def keep_playing(game, joining):
        while not is_ending:
            landlord = None
            while not game.table.finished:
                began_at = time.monotonic()
                if landlord is None:
                    await game.move("bid", amount=TOP_BID)
                    landlord = game.mover
                elif game.mover is landlord:
                    await game.move("play", cards=longest_lead(landlord.table.hand))
                else:
                    await game.move("pass")
                play.waits.append(time.monotonic() - began_at)
                await asyncio.sleep(think_seconds)
            play.games += 1
            async with joining:  # Or the threes would be mixed.
                game = await lobby.new_game(game.seats if play.games % 4 else None)

    games, joining = [await lobby.new_game() for _ in range(tables)], asyncio.Lock()
    async with asyncio.TaskGroup() as tasks:
        for game in games:
            tasks.create_task(keep_playing(game, joining))
        try:
            yield play
        finally:
            is_ending = True
