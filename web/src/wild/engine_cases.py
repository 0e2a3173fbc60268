"""Prints, as JSON, what the engine makes of hands with wild cards, for readings.test.ts."""

import json
import random

from ddz_engine import DECK, RANKS, WILD_RANKS, ranks_of, wild_plays, wild_readings


def summary(play, wild):
    """With how many wild cards stand for themselves, which is all that is fixed of a kicker."""
    kind = "hard_bomb" if play.kind == "bomb" else play.kind
    return [kind, play.length, play.low, play.ranks.count(wild)]


def draw(rng, wild, near):
    """Cards of a few neighbouring ranks, which can be read in more ways than a deal's."""
    ranks = RANKS[near : near + rng.choice((3, 5, 8, 15))].replace(wild, "")
    naturals = [card for card in DECK if card[0] in ranks]
    wilds = [card for card in DECK if card[0] == wild][: rng.choice((0, 1, 1, 2, 2, 3, 4))]
    return wilds + rng.sample(naturals, rng.randint(not wilds, min(len(naturals), 13)))


def cases(count):
    rng = random.Random(1)
    for _ in range(count):
        wild, near = rng.choice(WILD_RANKS), rng.randrange(12)
        hand, other = draw(rng, wild, near), draw(rng, wild, near)
        plays = wild_plays(ranks_of(other), wild)
        for last in {play.kind: play for play in rng.sample(plays, len(plays))}.values():
            move = last.move(0, other)
            yield {
                "wild": wild,
                "hand": hand,
                "last": {"cards": move.cards, "as": move.stands_for},
                "canBeat": bool(wild_plays(ranks_of(hand), wild, last)),
                "leads": [summary(play, wild) for play in wild_readings(last.held, wild)],
                "answers": [summary(play, wild) for play in wild_readings(last.held, wild, last)],
                "ofHand": [summary(play, wild) for play in wild_readings(ranks_of(hand), wild)],
            }


print(json.dumps(list(cases(150))))
