"""A hand's natural combinations: how a player would lay it out to be rid of it in few plays."""

from collections.abc import Iterator
from functools import lru_cache

from ddz_engine.combos import ROCKET, SHAPES, Kind, Play, as_play, classify
from ddz_engine.plays import bare_play
from ddz_engine.ranks import ACE, TWO, Counts, Rank, holds_rocket, spell, without

_SETS: tuple[Kind, ...] = ("single", "pair", "trio")
_CHAINS: tuple[Kind, ...] = ("plane", "pair_chain", "straight")


def natural_plays(counts: Counts) -> list[Play]:
    """Plays that use each card once and keep bombs whole: lowest first, bombs last."""
    bombs, rest = _set_bombs_aside(counts)
    if whole := classify(spell(rest)):
        return [whole, *bombs]
    _, bodies = _lay_out(rest)
    return sorted(_with_kickers(bodies), key=lambda play: play.low) + bombs


def bombs_and_leads(counts: Counts) -> tuple[int, int]:
    """How many bombs a hand holds, and about how many leads it takes to shed the rest."""
    bombs, rest = _set_bombs_aside(counts)
    leads, _ = _lay_out(rest)
    return len(bombs), leads


def _set_bombs_aside(counts: Counts) -> tuple[list[Play], tuple[int, ...]]:
    bombs = [bare_play("bomb", rank, 1) for rank, count in enumerate(counts) if count == 4]
    if holds_rocket(counts):
        bombs.append(ROCKET)
    return bombs, without(counts, "".join([bomb.ranks for bomb in bombs]))


@lru_cache(maxsize=4096)
def _lay_out(counts: tuple[int, ...]) -> tuple[int, tuple[Play, ...]]:
    """The fewest leads that shed a hand without bombs, and their bodies, lowest first."""
    low = next((rank for rank, count in enumerate(counts) if count), None)
    if low is None:
        return 0, ()
    layouts = []
    for body in _bodies_from(counts, low):
        leads, others = _lay_out(without(counts, body.ranks))
        # Each trio saves the lead of the single or pair that rides along as its kicker.
        saved = body.length if SHAPES[body.kind].width == 3 else 0
        layouts.append((leads + 1 - saved, (body, *others)))
    return min(layouts, key=lambda layout: layout[0])


def _bodies_from(counts: Counts, low: Rank) -> Iterator[Play]:
    """The ways to use a hand's lowest rank. Ties go to the first: a whole set, or a long chain."""
    yield bare_play(_SETS[counts[low] - 1], low, 1)
    for kind in _CHAINS:
        shape = SHAPES[kind]
        end = low
        while end <= ACE and counts[end] >= shape.width:
            end += 1
        for length in range(end - low, shape.lengths.start - 1, -1):
            if length in shape.lengths:
                yield bare_play(kind, low, length)


def _with_kickers(bodies: tuple[Play, ...]) -> list[Play]:
    """Give each trio and plane the lowest loose singles or pairs, sparing twos and jokers."""
    plays = list(bodies)
    for body in bodies:
        if SHAPES[body.kind].width != 3:
            continue
        for kind in ("single", "pair"):
            kickers = [play for play in plays if play.kind == kind and play.low < TWO]
            parts = [body, *kickers[: body.length]]
            ranks = "".join([part.ranks for part in parts])
            if len(kickers) >= body.length and classify(ranks):
                plays = [play for play in plays if play not in parts] + [as_play(ranks)]
                break
    return plays
