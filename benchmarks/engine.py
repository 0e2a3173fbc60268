"""`legal_plays` beside RLCard's, each meeting every hand for the first time."""

import random
from collections.abc import Callable, Sequence
from time import process_time
from types import SimpleNamespace

from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.games.doudizhu.utils import get_gt_cards

from ddz_engine import DECK, legal_plays, ranks_of

_HANDS = 3000
Case = tuple[str, str | None]


def compare_with_rlcard() -> None:
    chance = random.Random(1)

    def hand() -> str:
        return ranks_of(chance.sample(DECK, chance.choice((17, 20))))

    leads: list[Case] = [(hand(), None) for _ in range(_HANDS)]
    follows: list[Case] = [
        (hand(), chance.choice(legal_plays(hand(), None)).ranks) for _ in range(_HANDS)
    ]
    for name, cases in (("leading", leads), ("following", follows)):
        # Built beforehand, so that RLCard is not charged for the shape of its arguments.
        players = {ranks: _player_holding(ranks) for ranks, _ in cases}

        def rlcard(ranks: str, last: str | None, players: dict[str, object] = players) -> object:
            if last is None:
                return DoudizhuJudger.playable_cards_from_hand(ranks)
            return get_gt_cards(players[ranks], SimpleNamespace(played_cards=last))

        ours, theirs = _microseconds(legal_plays, cases), _microseconds(rlcard, cases)
        print(f"legal_plays, {name}: {ours:.1f} µs; RLCard {theirs:.1f} µs; {theirs / ours:.1f}×")


def _player_holding(ranks: str) -> object:
    suits = {"B": "BJ", "R": "RJ"}
    return SimpleNamespace(
        current_hand=[
            SimpleNamespace(rank="" if rank in suits else rank, suit=suits.get(rank, "S"))
            for rank in ranks
        ]
    )


def _microseconds(find: Callable[[str, str | None], object], cases: Sequence[Case]) -> float:
    started = process_time()
    for ranks, last in cases:
        find(ranks, last)
    return (process_time() - started) * 1e6 / len(cases)
