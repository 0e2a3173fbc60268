"""Play one game of Dou Dizhu: python examples/bot.py http://127.0.0.1:8000 1-2-3"""

import asyncio
import sys

from ddz_ai import choose_move
from ddz_client import Client, sign_up
from ddz_engine import Bid, Double, Move, SeatView


def strategy(view: SeatView) -> Move:
    if view.phase == "bidding":
        return Bid(view.seat, max(view.legal_bids))
    if view.phase == "doubling":
        return Double(view.seat, on=False)
    return choose_move(view)  # Your own play goes here.


async def main(url: str = "http://127.0.0.1:8000", room: str = "1-2-3") -> None:
    account = await sign_up(url, "Example bot")
    async with Client(url, account.token) as client:
        await client.join(room)
        print(await client.play_game(strategy))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:3]))
