"""Fits the bot's weights by self-play: `python -m scripts.tune_bot [ROUNDS] [GAMES_A_ROUND]`.

Each round, the present weights play games. At a turn, each of the best few choices is played out to
the end, and wherever two end differently, the weights are fitted to prefer the better.
In some games the other side plays as an eager beginner does, because weights that have only ever
met themselves fail to make the most of one.
Its decks are seeded "tuning N", and the arena's never are.
"""

import json
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, repeat
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from ddz_ai import weights
from ddz_ai.bidding import bid_features
from ddz_ai.features import NAMES, context, describe
from ddz_ai.packed import ONE, combo, held, pack, ranks_in
from ddz_ai.plans import plan
from ddz_ai.playout import Playout
from ddz_ai.policy import best_choice, scores
from ddz_ai.situation import Choice, Situation, choices, possible
from ddz_engine import DECK

Array = NDArray[np.float64]
Weights = dict[str, list[float]]

_FILE = Path(weights.__file__).with_name("weights.json")
_GAMES_A_TASK = 50
_CHOICES_TRIED = 5
_SHARE_OF_TURNS = 0.6
_SHARE_AGAINST_BEGINNERS = 0.7
_ROUNDS_REMEMBERED = 4
_BID_GAMES = 6000


def _deal(random: Random) -> tuple[Playout, int]:
    """A new game, and the landlord's cards without the kitty."""
    deck = "".join(card[0] for card in random.sample(DECK, len(DECK)))
    hands = [pack(deck[:20]), pack(deck[20:37]), pack(deck[37:])]
    return Playout(hands, [20, 17, 17]), pack(deck[:17])


def _beginner(situation: Situation) -> Choice:
    """Leads from the bottom, and beats whatever it can with the least that will do."""
    role, hand, _, sizes, last, _ = situation
    if last is None:
        whole = plan(hand)
        return min(whole.plays + whole.kickers, key=lambda play: play.low)
    if last.size == last.width < 4:
        higher = [rank for rank in ranks_in(held(hand, last.width)) if rank > last.low]
        if higher:
            return combo(last.width * ONE[higher[0]])
    plays = [play for play in possible(hand, sizes[role], last) if play]
    lowest = min(plays, key=lambda play: (play.is_bomb, play.low), default=None)
    return None if lowest and lowest.is_bomb and situation.follows_partner else lowest


def _compare_choices(task: int, play: Weights) -> dict[str, Array]:
    """By context, a row for each pair: the better's features less the worse's, then by how much."""
    weights.PLAY.update(play)
    random, rows = Random(f"tuning {task}"), defaultdict(list)
    for _ in range(_GAMES_A_TASK):
        game, going_on = _deal(random)[0], True
        if random.random() < _SHARE_AGAINST_BEGINNERS:
            landlord, peasant = random.sample((best_choice, _beginner), 2)
            game.players = (landlord, peasant, peasant)
        while going_on:
            situation, player = game.situation(), game.players[game.role]
            among = choices(situation)
            is_ours = player is best_choice and len(among) > 1
            if is_ours and (_beginner in game.players or random.random() < _SHARE_OF_TURNS):
                # With some noise, so that a choice which is wrongly scored low is tried too.
                noisy = [score + random.gauss(0, 0.5) for score in scores(situation, among)]
                among = tuple(among[index] for index in np.argsort(noisy)[::-1][:_CHOICES_TRIED])
                tried = zip(map(game.value_of, among), describe(situation, among), strict=True)
                for (low, worse), (high, better) in combinations(sorted(tried), 2):
                    if high > low:
                        rows[context(situation)].append([*np.subtract(better, worse), high - low])
                going_on = game.make(among[0])
            else:
                going_on = game.make(player(situation))
    return {name: np.array(found) for name, found in rows.items()}


def _try_hands(task: int, play: Weights) -> Array:
    """A row for each hand: its features, negated if it lost as landlord, then 1."""
    weights.PLAY.update(play)
    random, rows = Random(f"tuning bids {task}"), []
    for _ in range(_GAMES_A_TASK):
        game, hand = _deal(random)
        sign = np.sign(game.value_of(best_choice(game.situation())))
        rows.append([*(sign * np.array(bid_features(hand))), 1])
    return np.array(rows)


def _fit(rows: Array, prior: Array, pull: float) -> Array:
    """Weighted logistic regression by Newton's method, held near `prior`."""
    features, importance = rows[:, :-1], rows[:, -1]
    fitted = prior.copy()
    for _ in range(12):
        wrong = 1 / (1 + np.exp(features @ fitted))
        slope = features.T @ (importance * wrong) - pull * (fitted - prior)
        curve = (features.T * (importance * wrong * (1 - wrong))) @ features
        fitted += np.linalg.solve(curve + pull * np.eye(len(prior)), slope)
    return fitted


def _fit_play(batches: list[dict[str, Array]]) -> Weights:
    """Each context's weights lean on those of all the contexts with the same task."""
    rows = {
        name: np.vstack([batch[name] for batch in batches if name in batch])
        for name in weights.PLAY
    }
    play: Weights = {}
    for task in ("lead", "follow", "partner"):
        names = [name for name in rows if name.startswith(task)]
        shared = _fit(np.vstack([rows[name] for name in names]), np.zeros(len(NAMES)), pull=8)
        play |= {name: _fit(rows[name], shared, pull=40).tolist() for name in names}
    return play


def _write(play: Weights, bid: list[float]) -> None:
    named = {
        name: dict(zip(NAMES, np.round(fitted, 3).tolist(), strict=True))
        for name, fitted in play.items()
    }
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(one)}" for name, one in named.items())
    _FILE.write_text(f'{{"bid": {np.round(bid, 3).tolist()}, "play": {{\n{lines}\n}}}}\n')


def main(rounds: int = 8, games: int = 1000) -> None:
    play, tasks = dict(weights.PLAY), games // _GAMES_A_TASK
    batches: list[dict[str, Array]] = []
    with ProcessPoolExecutor() as pool:
        for number in range(rounds):
            numbers = range(number * tasks, (number + 1) * tasks)
            batches += pool.map(_compare_choices, numbers, repeat(play))
            del batches[: -tasks * min(_ROUNDS_REMEMBERED, 1 + number)]
            play = _fit_play(batches)
            _write(play, weights.BID)
            print(f"round {number + 1} of {rounds}", flush=True)
        hands = np.vstack(
            list(pool.map(_try_hands, range(_BID_GAMES // _GAMES_A_TASK), repeat(play)))
        )
    _write(play, _fit(hands, np.zeros(len(weights.BID)), pull=1).tolist())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
