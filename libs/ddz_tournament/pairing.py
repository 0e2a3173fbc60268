"""Who sits with whom in a round."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import permutations

# How many places away a swap is looked for. Before round 3 everybody has met four people at most,
# which rules out at most 13 of the 15 or more who are this near at other tables.
_NEAR = 18
_DISTANCES = [sign * distance for distance in range(1, _NEAR + 1) for sign in (1, -1)]


def who_has_met(tables: Iterable[Sequence[str]]) -> Mapping[str, Set[str]]:
    """A bot's id is empty, and meeting it does not count."""
    met: defaultdict[str, set[str]] = defaultdict(set)
    for table in tables:
        for one, other in permutations(filter(None, table), 2):
            met[one].add(other)
    return met


def pair(best_first: Sequence[str], met: Mapping[str, Set[str]]) -> list[list[str]]:
    """In threes, with near neighbours swapped so that few meet again. The last may be short."""
    line = list(best_first)
    # Each swap leaves fewer meeting again, so this ends.
    while sum(_swap_away(line, place, met) for place in range(len(line))):
        pass
    return [line[first : first + 3] for first in range(0, len(line), 3)]


def _swap_away(line: list[str], place: int, met: Mapping[str, Set[str]]) -> bool:
    def known_beside(player: str, place: int) -> int:
        first, known = place - place % 3, met.get(player, ())
        table = range(first, min(first + 3, len(line)))
        return sum(line[other] in known for other in table if other != place)

    player = line[place]
    if not (repeats := known_beside(player, place)):
        return False
    for other in (place + distance for distance in _DISTANCES):
        if 0 <= other < len(line) and other // 3 != place // 3:
            before = repeats + known_beside(line[other], other)
            if known_beside(player, other) + known_beside(line[other], place) < before:
                line[place], line[other] = line[other], player
                return True
    return False
