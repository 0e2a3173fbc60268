"""Play one game of Dou Dizhu: python examples/bot.py http://127.0.0.1:8000"""

import asyncio
import sys

from ddz_ai import choose_move
from ddz_client import Client, sign_up
from ddz_engine import Bid, Move, SeatView, legal_bids


def strategy(view: SeatView) -> Move:
    if view.phase == "bidding":
        return Bid(view.seat, max(legal_bids(view.room_bids, view.stake)))
    return choose_move(view)  # Your own play goes here.


async def main(url: str) -> None:
    account = await sign_up(url, "Example bot")
    async with Client(url, account.token) as client:
        await client.join("1-2-3")
        print(await client.play_game(strategy))


asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"))
