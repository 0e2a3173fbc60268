"""A match in words. Intervals are over decks, because a deck's two games are not independent."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from ddz_arena.match import DeckResult, Match

_Z_95 = 1.96


def report(match: Match, decks: Sequence[DeckResult]) -> str:
    first, second = match.names
    wins = [[chips > 0 for chips in deck.chips] for deck in decks]
    rows = {"win rate": _interval([fmean(pair) for pair in wins])}
    if match.bidding:
        rows["games with no bid"] = _interval([deck.chips.count(0) / 2 for deck in decks])
    else:
        rows["  as landlord"] = _interval([pair[0] for pair in wins])
        rows["  as peasants"] = _interval([pair[1] for pair in wins])
    rows["chips a game"] = _interval([fmean(deck.chips) for deck in decks], "+")
    each_move = [
        1000 * sum(deck.seconds[side] for deck in decks) / sum(deck.moves[side] for deck in decks)
        for side in (0, 1)
    ]
    rows["CPU a move"] = f"{first} {each_move[0]:.2f} ms, {second} {each_move[1]:.2f} ms"
    heading = f"{first} against {second}, {len(decks):,} decks played twice, with 95% intervals"
    return "\n".join([heading, *(f"{name:<19}{value}" for name, value in rows.items())])


def _interval(values: Sequence[float], sign: str = "") -> str:
    margin = _Z_95 * stdev(map(float, values)) / sqrt(len(values))
    return f"{fmean(values):{sign}.3f} ± {margin:.3f}"
