"""A match's result. Intervals are over decks, because a deck's two games are not independent."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

from ddz_arena.match import DeckResult, Match
from ddz_engine import ModeName

_Z_95 = 1.96


class Estimate(Struct):
    """The true value lies within `margin` of `mean`, 95 times in 100."""

    mean: float
    margin: float


class Summary(Struct):
    """What `--json` prints, from the first player's side."""

    players: tuple[str, str]
    decks: int
    seed: int
    bidding: ModeName | None
    wild: bool
    open_hand: bool
    win_rate: Estimate
    as_landlord: Estimate | None  # These two only without bidding, and the next only with it.
    as_peasants: Estimate | None
    no_bids: Estimate | None
    chips: Estimate
    cpu_ms: list[float]


def summarise(match: Match, decks: Sequence[DeckResult]) -> Summary:
    wins = [[chips > 0 for chips in deck.chips] for deck in decks]
    seconds = [sum(deck.seconds[side] for deck in decks) for side in (0, 1)]
    moves = [sum(deck.moves[side] for deck in decks) for side in (0, 1)]
    return Summary(
        players=match.names,
        decks=len(decks),
        seed=match.seed,
        bidding=match.bidding,
        wild=match.wild,
        open_hand=match.open_hand,
        win_rate=_estimate([fmean(pair) for pair in wins]),
        as_landlord=None if match.bidding else _estimate([pair[0] for pair in wins]),
        as_peasants=None if match.bidding else _estimate([pair[1] for pair in wins]),
        no_bids=_estimate([deck.chips.count(0) / 2 for deck in decks]) if match.bidding else None,
        chips=_estimate([fmean(deck.chips) for deck in decks]),
        cpu_ms=[round(1000 * seconds[side] / moves[side], 3) for side in (0, 1)],
    )


def in_words(summary: Summary) -> str:
    first, second = summary.players
    estimates = [
        ("win rate", summary.win_rate, ""),
        ("  as landlord", summary.as_landlord, ""),
        ("  as peasants", summary.as_peasants, ""),
        ("games with no bid", summary.no_bids, ""),
        ("chips a game", summary.chips, "+"),
    ]
    rows = {
        name: f"{one.mean:{sign}.3f} ± {one.margin:.3f}" for name, one, sign in estimates if one
    }
    rows["CPU a move"] = f"{first} {summary.cpu_ms[0]:.2f} ms, {second} {summary.cpu_ms[1]:.2f} ms"
    heading = f"{first} against {second}, {summary.decks:,} decks played twice, with 95% intervals"
    return "\n".join([heading, *(f"{name:<19}{value}" for name, value in rows.items())])


def _estimate(values: Sequence[float]) -> Estimate:
    margin = _Z_95 * stdev(map(float, values)) / sqrt(len(values))
    return Estimate(round(fmean(values), 6), round(margin, 6))
