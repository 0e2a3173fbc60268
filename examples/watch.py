"""Follow a live table in the terminal: python examples/watch.py http://127.0.0.1:8000

With nothing more, it waits for a game and picks the most watched. To choose, add a table's id or
the code of a friends' table, or give a link that ends in #watch=... in place of the address.
"""

import asyncio
import sys

from ddz_client import DdzError, Frame, PublicTable, Watcher, fetch_tables

CODE_LENGTH = 8


def name_of(seat: Frame) -> str:
    """A player chose it, so nothing in it may steer the terminal."""
    return "".join(char if char.isprintable() else "?" for char in seat["name"])


def describe(frame: Frame, table: PublicTable) -> str | None:
    names = [name_of(seat) for seat in table.seats]
    match frame:
        case {"type": "table", "room": room, "history": history}:
            return f"{', '.join(names)} in room {room}, after {len(history)} moves"
        case {"type": "bid", "seat": seat, "amount": amount}:
            return f"{names[seat]} bids {amount}" if amount else f"{names[seat]} does not bid"
        case {"type": "landlord", "seat": seat, "kitty": kitty}:
            wild = f"; {table.wild} is wild" if table.wild else ""
            return f"{names[seat]} is the landlord, and takes {' '.join(kitty)}{wild}"
        case {"type": "doubled", "seat": seat, "on": on}:
            shown = f", and shows {' '.join(table.shown)}" if table.shown else ""
            return f"{names[seat]} {'doubles' if on else 'does not double'}{shown}"
        case {"type": "played", "seat": seat, "cards": cards}:
            if "as" in frame:
                pairs = zip(cards, frame["as"], strict=True)
                cards = [card if card[0] == rank else f"{card}={rank}" for card, rank in pairs]
            return f"{names[seat]} plays {' '.join(cards)} ({table.seats[seat]['cards_left']} left)"
        case {"type": "passed", "seat": seat}:
            return f"{names[seat]} passes"
        case {"type": "said", "seat": seat, "phrase": phrase}:
            return f"{names[seat]} says: {phrase.replace('_', ' ')}"
        case {"type": "finished", "scores": scores}:
            results = (f"{name} {score:+}" for name, score in zip(names, scores, strict=True))
            return f"Game over: {', '.join(results)}"
    return None


async def most_watched(url: str) -> str:
    if not (tables := await fetch_tables(url)):
        print("Waiting for a game to begin", flush=True)
    while not tables:
        await asyncio.sleep(2)
        tables = await fetch_tables(url)
    return str(tables[0]["table"])


async def main(link: str = "http://127.0.0.1:8000", *words: str) -> None:
    url, _, target = link.partition("#")
    target = "".join(words) or target.partition("=")[2] or await most_watched(url)
    is_code = len(target.replace("-", "").replace(" ", "")) == CODE_LENGTH
    async with Watcher(url, code=target) if is_code else Watcher(url, table=target) as watcher:
        async for frame in watcher:
            if frame["type"] == "intermission":
                friends = ", ".join(name_of(seat) for seat in frame["seats"] if seat)
                print(f"Between games: {friends}", flush=True)
            elif frame["type"] == "unwatched":
                print(f"The table is {frame['reason']}", flush=True)
            elif watcher.table and (line := describe(frame, watcher.table)):
                print(line, flush=True)


try:
    asyncio.run(main(*sys.argv[1:]))
except (DdzError, ValueError) as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(130)
