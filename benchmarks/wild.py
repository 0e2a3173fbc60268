"""CPU for the hints of hands that hold wild cards."""

import gc
from random import Random
from statistics import median
from time import process_time

from ddz_engine import DECK, WILD_RANKS, Play, legal_plays, ranks_of, wild_hints

_HANDS = 3000


def time_hints() -> None:
    chance = Random(1)
    gc.disable()  # As `timeit` does, since a collection's pause goes by all that the process holds.

    def last_play() -> Play:
        """Each kind that a hand can lead is as likely, so the costly ones come up often."""
        plays = legal_plays(ranks_of(chance.sample(DECK, 20)))
        kind = chance.choice(sorted({play.kind for play in plays}))
        return chance.choice([play for play in plays if play.kind == kind])

    for name in ("leading", "following"):
        times = []
        for number in range(_HANDS):
            # As many hands hold four as hold one, though a real deal seldom gives four.
            wild, wilds = chance.choice(WILD_RANKS), 1 + number % 4
            others = [card for card in DECK if card[0] != wild]
            hand = ranks_of(chance.sample(others, chance.choice((17, 20)) - wilds)) + wild * wilds
            last = last_play() if name == "following" else None
            started = process_time()
            wild_hints(hand, wild, last)
            times.append(1000 * (process_time() - started))
        print(f"wild_hints, {name}: median {median(times):.2f} ms; worst {max(times):.1f} ms")
    gc.enable()
