"""The plays that the Hint button offers, in the order that it cycles through them."""

from itertools import groupby

from ddz_engine.combos import Play, as_play
from ddz_engine.grouping import bombs_and_leads, natural_plays
from ddz_engine.plays import answers
from ddz_engine.ranks import RANKS, SMALL_JOKER, TWO, Counts, count_hand, holds_rocket, without


def hints(hand: str, last: Play | str | None = None) -> list[Play]:
    """The hand's natural combinations when leading; when following, one answer for each body.

    Answers run low to high, then bombs and the rocket, then those whose body breaks a bomb or
    the rocket. The list is empty only where nothing beats `last`.
    """
    counts = count_hand(hand)
    if last is None:
        return natural_plays(counts)
    by_body = groupby(answers(counts, as_play(last)), key=lambda play: (play.kind, play.low))
    offers = [_with_least_harm(counts, list(plays)) for _, plays in by_body]
    # The sort is stable, and answers already come low to high with the bombs after them.
    return sorted(offers, key=lambda play: body_breaks_bomb(counts, play))


def _with_least_harm(counts: Counts, plays: list[Play]) -> Play:
    """Of plays that differ only in their kickers, the one that leaves the best hand."""
    if len(plays) == 1:
        return plays[0]

    def harm(play: Play) -> tuple[int, int, int]:
        left = without(counts, play.ranks)
        bombs, leads = bombs_and_leads(left)
        # A two or a joker can win the lead back, so keeping one is worth a lead.
        return -bombs, leads - sum(left[TWO:]), sum(map(RANKS.index, play.ranks))

    return min(plays, key=harm)


def body_breaks_bomb(counts: Counts, play: Play) -> bool:
    if play.is_bomb:
        return False
    if play.low >= SMALL_JOKER:
        return holds_rocket(counts)
    return 4 in counts[play.low : play.low + play.length]
