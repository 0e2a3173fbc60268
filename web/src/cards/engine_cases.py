"""Prints, as JSON, what the engine makes of many hands, for combinations.test.ts to compare."""

import json
import random

from ddz_engine import DECK, classify, legal_plays, pick_cards, ranks_of


def kind_of(cards):
    return play.kind if (play := classify(ranks_of(cards))) else None


def cases(count):
    """Hands from a few neighbouring ranks, which hold more planes and fours than a deal does."""
    rng = random.Random(1)
    for _ in range(count):
        start = rng.randrange(0, 36, 4)
        narrow = [*DECK[start : start + rng.choice((24, 32, 54))], *DECK[-2:]]
        hand, other = (rng.sample(sorted(set(narrow)), rng.randint(4, 20)) for _ in range(2))
        by_kind = {play.kind: play for play in legal_plays(ranks_of(other), None)}
        for play in by_kind.values():
            last = pick_cards(DECK, str(play))
            beats = bool(legal_plays(ranks_of(hand), ranks_of(last)))
            kinds = {"handKind": kind_of(hand), "lastKind": kind_of(last)}
            yield {"hand": hand, "last": last, "beats": beats, **kinds}


print(json.dumps(list(cases(300))))
