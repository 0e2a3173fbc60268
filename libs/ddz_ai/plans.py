"""The cheapest way to split a hand into plays, which is also the measure of how good it is."""

from functools import lru_cache
from typing import NamedTuple

from ddz_ai.packed import ONE, ROCKET, Combo, Packed, chains, combo, held, ranks_in
from ddz_engine.ranks import ACE, TWO

# What a play costs, in leads, by rank from 3 up. One that wins the lead back costs less than none.
_SINGLE_COSTS = (
    1.1,
    1.1,
    1.08,
    1.05,
    1.0,
    0.97,
    0.92,
    0.85,
    0.78,
    0.68,
    0.55,
    0.3,
    -0.35,
    -0.6,
    -1,
)
_PAIR_COSTS = (1.1, 1.08, 1.04, 1.0, 0.93, 0.86, 0.78, 0.68, 0.55, 0.4, 0.2, -0.1, -0.95)
_TRIO_COSTS = (0.9, 0.87, 0.83, 0.78, 0.72, 0.65, 0.57, 0.48, 0.37, 0.25, 0.1, -0.15, -1.2)
_BOMB_COST, _ROCKET_COST = -1.2, -1.8
_SETS = {
    width: tuple((cost, combo(width * one)) for cost, one in zip(costs, ONE, strict=False))
    for width, costs in {
        1: _SINGLE_COSTS,
        2: _PAIR_COSTS,
        3: _TRIO_COSTS,
        4: (_BOMB_COST,) * TWO + (2 * _BOMB_COST,),
    }.items()
}


class Plan(NamedTuple):
    cost: float
    # One for each turn, without its kickers.
    plays: tuple[Combo, ...]
    # The singles and pairs that trios will carry.
    kickers: tuple[Combo, ...]


@lru_cache(maxsize=80_000)
def plan(hand: Packed) -> Plan:
    best = _without_chains(hand)
    for chain in chains(hand, 1) + chains(hand, 2):
        rest = plan(hand - chain.cards)
        cost = rest.cost + 0.95 - 0.05 * (chain.low + chain.size)
        if cost < best.cost:
            best = Plan(cost, (chain, *rest.plays), rest.kickers)
    return best


def _without_chains(hand: Packed) -> Plan:
    priced: list[tuple[float, Combo]] = []
    if hand & ROCKET == ROCKET:
        hand -= ROCKET
        priced.append((_ROCKET_COST, combo(ROCKET)))
    ones, twos, threes, fours = held(hand, 1), held(hand, 2), held(hand, 3), held(hand, 4)
    loose = [_SETS[1][rank] for rank in ranks_in(ones - twos)]
    loose += [_SETS[2][rank] for rank in ranks_in(twos - threes)]
    if fours:
        priced += [_SETS[4][rank] for rank in ranks_in(fours)]
    kickers: list[Combo] = []
    if trios := ranks_in(threes - fours):
        priced += _trios_and_planes(trios)
        loose.sort(key=lambda one: -one[0])
        kickers = [play for cost, play in loose[: len(trios)] if cost > 0]
    priced += loose[len(kickers) :]
    if not priced:
        return Plan(0, (), ())
    costs, plays = zip(*priced, strict=True)
    return Plan(sum(costs), plays, tuple(kickers))


def _trios_and_planes(trios: tuple[int, ...]) -> list[tuple[float, Combo]]:
    priced: list[tuple[float, Combo]] = []
    for rank in trios:
        if rank - 1 in trios and rank <= ACE:
            _, lower = priced.pop()
            priced.append((min(0.3, _TRIO_COSTS[rank]), combo(lower.cards + 3 * ONE[rank])))
        else:
            priced.append(_SETS[3][rank])
    return priced
