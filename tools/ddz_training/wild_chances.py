"""`python -m ddz_training.wild_chances`: how the network's chances fare with wild cards.

`strong` plays games whose landlord was picked blindly. A logistic fit of who won then gives the
corrections that `ddz_ai/bidding.py` applies before it calls, robs or doubles.
"""

import argparse
from collections import defaultdict
from random import Random

import numpy as np

from ddz_ai.bidding import WILD_CORRECTIONS, Correction, Stage, logit, network_chance, stage_of
from ddz_ai.lookahead import Line, advance
from ddz_ai.network import WEIGHTS
from ddz_engine import DECK, WILD_RANKS, Bid, Game, mode_named, ranks_of

_GAMES_AT_ONCE = 50
# The network's chance, the wild cards held, and whether that seat's side won.
Sample = tuple[float, int, bool]


def gather(games: int, seed: int) -> dict[Stage, list[Sample]]:
    chance, samples = Random(seed), defaultdict(list)
    for done in range(0, games, _GAMES_AT_ONCE):
        openings = [_opening(chance) for _ in range(min(_GAMES_AT_ONCE, games - done))]
        ends = advance([lines[-1] for lines in openings], to_the_end=True)
        for lines, end in zip(openings, ends, strict=True):
            for view in [line.view for line in (lines[0], *lines[3:6])]:
                won = end._replace(seat=view.seat).is_won
                wilds = ranks_of(view.hand).count(view.wild) if view.wild else 0
                samples[stage_of(view)].append((network_chance(view, WEIGHTS), wilds, won))
    return samples


def _opening(chance: Random) -> list[Line]:
    """The game before each of its first seven moves. The first bidder calls, and nobody doubles."""
    deck, cut, wild = chance.sample(DECK, len(DECK)), chance.choice(DECK), chance.choice(WILD_RANKS)
    game = Game.start(deck, cut, mode_named("wild", [1]), wild)
    assert game.to_move is not None
    lines = [Line(game.to_move, game, ())]
    lines.append(lines[0].after(Bid(game.to_move, 1)))
    while lines[-1].game.phase != "playing":
        lines.append(lines[-1].after(lines[-1].game.timeout_move()))
    return lines


def fit(samples: list[Sample]) -> Correction:
    """By Newton's method."""
    rows = np.array([(1, logit(chance), wilds) for chance, wilds, _ in samples])
    wins, terms = np.array([won for _, _, won in samples]), np.zeros(3)
    for _ in range(20):
        expected = 1 / (1 + np.exp(-rows @ terms))
        curvature = (rows.T * expected * (1 - expected)) @ rows + 1e-6 * np.eye(3)
        terms += np.linalg.solve(curvature, rows.T @ (wins - expected))
    return Correction(*terms.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for stage, samples in gather(options.games, options.seed).items():
        print(f"{stage}: these games give {fit(samples)}")
        shipped = WILD_CORRECTIONS[stage]
        by_chance = sorted((shipped.of(chance, wilds), won) for chance, wilds, won in samples)
        for fifth in np.array_split(np.array(by_chance), 5):
            print("  the bot expects {:.2f}, and wins {:.2f}".format(*fifth.mean(axis=0)))


if __name__ == "__main__":
    main()
