"""The plays that a hand with wild cards can make.

No substitution is tried. Each body is priced by how many cards the hand lacks for it, and the wild
cards that are left then pay for kickers in the same way.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ddz_engine.combos import ROCKET, SHAPES, Kind, Play, as_play
from ddz_engine.plays import Kickers, play_with_kickers
from ddz_engine.ranks import ACE, BIG_JOKER, RANKS, SMALL_JOKER, Rank, count_hand, holds_rocket
from ddz_engine.wild.combos import WildPlay, check_wild, made_of, strength


class Body(NamedTuple):
    """A play without its kickers."""

    kind: Kind
    low: Rank
    length: int

    @property
    def ranks(self) -> range:
        return range(self.low, self.low + self.length)


class WildHand:
    def __init__(self, hand: str, wild: str) -> None:
        check_wild(wild)
        self.size, self.wild, self.wild_rank = len(hand), wild, RANKS.index(wild)
        self.naturals = count_hand(hand)
        self.wilds = self.naturals[self.wild_rank]
        self.naturals[self.wild_rank] = 0

    def bodies(self, last: Play | None = None, fewest_cards: int = 1) -> Iterator[Body]:
        """Those that it can afford, bombs apart: all, or those that beat `last`, low to high."""
        for kind, shape in SHAPES.items():
            if kind == "bomb" or (last and kind != last.kind):
                continue
            for length in (last.length,) if last else shape.lengths:
                if fewest_cards <= length * shape.cards_per_rank <= self.size:
                    for body in _bodies(kind, length)[last.low + 1 if last else 0 :]:
                        if self.wilds_for(body) <= self.wilds:
                            yield body

    def bombs(self, last: Play | None = None) -> list[WildPlay]:
        """Those that beat `last`, if there is one, weakest first."""
        plays = [
            play_with_kickers("bomb", rank, 1, ())
            for rank in range(SMALL_JOKER)
            if self.naturals[rank] + self.wilds >= 4
        ]
        if holds_rocket(self.naturals):
            plays.append(ROCKET)
        bombs = sorted(filter(None, map(self.make, plays)), key=strength)
        return [bomb for bomb in bombs if last is None or bomb.beats(last)]

    def wilds_for(self, body: Body) -> int:
        width = SHAPES[body.kind].width
        held = self.naturals[body.low : body.low + body.length]
        if body.low >= SMALL_JOKER and not held[0]:
            return self.wilds + 1  # No number of them makes a joker.
        return sum([width - count for count in held if count < width])

    def all_kickers(self, body: Body) -> list[Kickers]:
        return self._kickers(body, self.wilds - self.wilds_for(body))

    def cheapest_kickers(self, body: Body) -> list[Kickers]:
        """The choices of kickers that take the fewest wild cards. A bare body has one: none."""
        for wilds in range(self.wilds - self.wilds_for(body) + 1):
            if choices := self._kickers(body, wilds):
                # Of choices that take the same cards, the first has wild ones stand for themselves.
                return sorted(choices, key=lambda k: -k.count(self.wild_rank)) if wilds else choices
        return []

    def with_kickers(self, body: Body, kickers: Kickers) -> WildPlay | None:
        return self.make(play_with_kickers(*body, kickers))

    def make(self, play: Play) -> WildPlay | None:
        """The play, which the hand must be able to afford, with the fewest wild cards."""
        return made_of(play, self.naturals, self.wild)

    def _kickers(self, body: Body, most_wilds: int) -> list[Kickers]:
        shape = SHAPES[body.kind]
        width, wanted = shape.kicker_width, body.length * shape.kickers_per_rank
        if not width:
            return [()]
        done: list[Kickers] = []
        begun: list[tuple[Kickers, int]] = [((), most_wilds)]
        for rank, count in enumerate(self.naturals):
            if rank in body.ranks:
                continue
            for times in range(1, min(_most_kickers(rank, body, width), wanted) + 1):
                cost = max(times * width - count, 0)
                if cost > (most_wilds if rank < SMALL_JOKER else 0):
                    break
                for kickers, wilds in begun.copy():
                    if cost <= wilds and len(kickers) + times <= wanted and rank not in kickers:
                        more = kickers + (rank,) * times
                        if len(more) < wanted:
                            begun.append((more, wilds - cost))
                        elif more[-2:] != (SMALL_JOKER, BIG_JOKER):
                            done.append(more)
        return done


def wild_plays(hand: str, wild: str, last: Play | str | None = None) -> list[WildPlay]:
    """Every lead, or every answer to `last`: each combination once, with the fewest wild cards."""
    cards, to_beat = WildHand(hand, wild), None if last is None else as_play(last)
    plays = [
        cards.with_kickers(body, kickers)
        for body in cards.bodies(to_beat)
        for kickers in cards.all_kickers(body)
    ]
    return [*filter(None, plays), *cards.bombs(to_beat)]


def wild_readings(ranks: str, wild: str, last: Play | str | None = None) -> list[WildPlay]:
    """What exactly these cards may be played as, strongest first; given `last`, what beats it.

    Readings that differ only in a kicker are one, in which a wild kicker is itself if it may be.
    """
    cards, to_beat = WildHand(ranks, wild), None if last is None else as_play(last)
    bombs = cards.bombs(to_beat) if len(ranks) <= 4 else []
    plays = [bomb for bomb in bombs if len(bomb.ranks) == len(ranks)]
    for body in cards.bodies(to_beat, fewest_cards=len(ranks)):
        for kickers in cards.cheapest_kickers(body)[:1]:
            plays += filter(None, [cards.with_kickers(body, kickers)])
    return sorted(plays, key=_reach, reverse=True)


def _reach(play: Play) -> tuple[int, int, int]:
    """Plays of different kinds go by their highest body rank, and then by length."""
    return strength(play)[0], play.low + play.length, play.length


@cache
def _bodies(kind: Kind, length: int) -> tuple[Body, ...]:
    """By their lowest rank."""
    end = ACE + 1 if length > 1 else len(RANKS) if kind == "single" else SMALL_JOKER
    return tuple(Body(kind, low, length) for low in range(end - length + 1))


def _most_kickers(rank: Rank, body: Body, width: int) -> int:
    """Pairs differ. Singles repeat up to three times, or twice where three extend a plane."""
    if width == 2:
        return 1
    return 2 if rank <= ACE and rank in (body.low - 1, body.low + body.length) else 3
