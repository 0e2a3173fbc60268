"""The few plays of a hand that are worth weighing, each with sensible kickers."""

from ddz_ai.packed import ONE, ROCKET, Combo, Packed, as_combo, chains, combo, held, ranks_in
from ddz_ai.plans import plan
from ddz_engine.ranks import SMALL_JOKER, TWO

# Up to this size, every way of splitting a hand is tried.
_SMALL_HAND = 7
_CHEAPEST_ANSWERS = 3


def leads(hand: Packed, size: int) -> list[Combo]:
    whole = plan(hand)
    ranks = ranks_in(held(hand, 1))
    bodies = [*whole.plays, *whole.kickers, combo(ONE[ranks[0]]), combo(ONE[ranks[-1]])]
    if size <= _SMALL_HAND:
        bodies += [one for width in (1, 2, 3) for one in _sets(hand, width)] + [*chains(hand, 1)]
    elif pairs := _sets(hand, 2):
        bodies += [pairs[0], pairs[-1]]

    found = dict.fromkeys(bodies)
    for body in list(found):
        if body.width > 2:
            count = body.length if body.width == 3 else 2
            for width in (1, 2):
                play = _with_kickers(hand, body, width, count)
                if play and not _wastes(hand, play.cards - body.cards):
                    found[play] = None
    return list(found)


def answers(hand: Packed, last: Combo) -> list[Combo]:
    """The cheapest few of its kind, the highest, and the lowest bomb that will do."""
    if last.cards == ROCKET:
        return []
    bombs = [one for one in _sets(hand, 4) if not last.is_bomb or one.low > last.low][:1]
    if hand & ROCKET == ROCKET:
        bombs.append(combo(ROCKET))
    if last.is_bomb:
        return bombs

    bodies = _sets(hand, last.width) if last.length == 1 else chains(hand, last.width)
    found = [body for body in bodies if body.low > last.low and body.length == last.length]
    if extra := last.size - last.width * last.length:
        width = 2 if last.kind.endswith(("pair", "pairs")) else 1
        dressed = [_with_kickers(hand, body, width, extra // width) for body in found]
        found = [play for play in dressed if play and play.kind == last.kind]
    if len(found) > _CHEAPEST_ANSWERS + 1:
        highest = found.pop()
        found.sort(key=lambda play: plan(hand - play.cards).cost)
        found[_CHEAPEST_ANSWERS:] = [highest]
    return found + bombs


def _sets(hand: Packed, width: int) -> list[Combo]:
    return [combo(width * ONE[rank]) for rank in ranks_in(held(hand, width))]


def _with_kickers(hand: Packed, body: Combo, width: int, count: int) -> Combo | None:
    """The body with the kickers that the rest of the hand will miss least."""
    rest = hand - body.cards
    spare = plan(rest)
    loose = {play.cards for play in spare.plays + spare.kickers}

    def dearness(rank: int) -> tuple[bool, bool, bool, int]:
        kicker = width * ONE[rank]
        return _wastes(hand, kicker), rank >= TWO, kicker not in loose, rank

    ranks = sorted(ranks_in(held(rest, width) & ~held(body.cards, 1)), key=dearness)[:count]
    if len(ranks) < count:
        return None
    return as_combo(body.cards + width * sum([ONE[rank] for rank in ranks]))


def _wastes(hand: Packed, kickers: Packed) -> bool:
    """Whether these kickers hold a joker or break a bomb."""
    return kickers >= ONE[SMALL_JOKER] or bool(held(kickers, 1) & held(hand, 4))
