"""What Hint offers where there are wild cards."""

from collections.abc import Callable, Iterator

from ddz_engine.combos import SHAPES, Kind, Play, as_play
from ddz_engine.grouping import bombs_and_leads, natural_plays
from ddz_engine.hinting import body_breaks_bomb, hints
from ddz_engine.plays import Kickers, bare_play
from ddz_engine.ranks import ACE, RANKS, TWO, Counts, Rank
from ddz_engine.wild.combos import WildPlay
from ddz_engine.wild.plays import Body, WildHand, wild_readings

# The shortest chains, as how many cards of each rank and how many ranks.
_CHAINS = (1, 5), (2, 3)
_SETS: tuple[Kind, ...] = ("single", "pair", "trio")


def wild_hints(hand: str, wild: str, last: Play | str | None = None) -> list[WildPlay]:
    """As `hints`, with as few wild cards as each body allows, and bombs in order of strength."""
    cards = WildHand(hand, wild)
    to_beat = None if last is None else as_play(last)
    if not cards.wilds and not (to_beat and to_beat.is_bomb):
        return list(filter(None, map(cards.make, hints(hand, to_beat))))
    if to_beat is None:
        return _leads(cards, hand)
    answers = answers_by_body(cards, to_beat)
    breaking = [play for play in answers if _breaks_bomb(cards, play)]
    return [play for play in answers if play not in breaking] + cards.bombs(to_beat) + breaking


def answers_by_body(cards: WildHand, last: Play) -> list[WildPlay]:
    """For each body that beats `last`, the play whose kickers hurt the hand least. No bombs."""
    plays, harm = [], None
    for body in cards.bodies(last):
        choices = cards.cheapest_kickers(body)
        if len(choices) > 1:
            harm = harm or _harm_of_kickers(cards.naturals, SHAPES[body.kind].kicker_width)
            choices = [min(choices, key=harm)]
        plays += [cards.with_kickers(body, kickers) for kickers in choices]
    return list(filter(None, plays))


def _harm_of_kickers(naturals: Counts, width: int) -> Callable[[Kickers], int]:
    """Goes by one layout of the hand, since wild cards afford too many bodies for one each."""
    harms = [0] * len(RANKS)
    for play in natural_plays(naturals):
        body = Body(play.kind, play.low, play.length).ranks
        for rank in {RANKS.index(letter) for letter in play.ranks}:
            count = play.ranks.count(RANKS[rank])
            if play.is_bomb:
                damage = 8
            elif rank in body and play.length > 1:
                damage = 4
            else:
                damage = 2 * (count != width) + (count > 2)
            # A two or a joker can win the lead back.
            harm = 1 + rank + len(RANKS) * (damage + 2 * (rank >= TWO))
            harms[rank] = min(harms[rank] or harm, harm)
    return lambda kickers: sum([harms[rank] for rank in kickers])


def _breaks_bomb(cards: WildHand, play: WildPlay) -> bool:
    body = Body(play.kind, play.low, play.length)
    breaks_pure_bomb = cards.wilds == 4 and cards.wilds_for(body) > 0
    return breaks_pure_bomb or body_breaks_bomb(cards.naturals, play)


def _leads(cards: WildHand, hand: str) -> list[WildPlay]:
    """A play of the whole hand first, unless it would break a bomb. Spare wild cards come late."""
    all_bombs = cards.bombs()
    bombs = [bomb for bomb in all_bombs if bomb.kind != "soft_bomb"]
    whole = [] if bombs else wild_readings(hand, cards.wild)[:1]
    counts, spare = cards.naturals.copy(), cards.wilds % 4  # Four of them are a bomb.
    while spare and (gap := _gap_worth_filling(counts)) is not None:
        counts[gap] += 1
        spare -= 1
    plays = [play for play in natural_plays(counts) if not play.is_bomb] if any(counts) else []
    if spare:
        plays.append(bare_play(_SETS[spare - 1], cards.wild_rank, 1))
    # A trio needs one wild card to be a bomb. Nobody would lead one that needs more.
    bombs = [b for b in all_bombs if b in bombs or b.held.count(cards.wild) == 1]
    return list(dict.fromkeys([*whole, *filter(None, map(cards.make, plays)), *bombs]))


def _gap_worth_filling(counts: Counts) -> Rank | None:
    """The rank of which one more card saves the most leads, if that is at least two."""
    best, most_leads = None, bombs_and_leads(counts)[1] - 2
    for gap in sorted(set(_gaps_in_chains(counts)), reverse=True):
        _, leads = bombs_and_leads([count + (rank == gap) for rank, count in enumerate(counts)])
        if leads <= most_leads:
            best, most_leads = gap, leads - 1
    return best


def _gaps_in_chains(counts: Counts) -> Iterator[Rank]:
    for width, length in _CHAINS:
        for low in range(ACE + 2 - length):
            short = [rank for rank in range(low, low + length) if counts[rank] < width]
            if len(short) == 1 and counts[short[0]] == width - 1:
                yield short[0]
