"""Proves that a play wins wherever the hidden cards lie, without dealing them.

The proof is a way to go out that never passes: each play either cannot be beaten, or has a reply
to the best that could beat it. A partner is taken to pass. Not every certain win has such a proof,
but it can be found however many cards the others hold.
"""

from contextlib import suppress
from typing import NamedTuple

from ddz_ai.endgame.hidden import Hidden
from ddz_ai.endgame.solver import LEAD, Option, OutOfNodes, after, options, play_of, strength
from ddz_ai.turn import held_in
from ddz_engine import Play, SeatView, legal_plays, ranks_of
from ddz_engine.wild.hinting import answers_by_body
from ddz_engine.wild.plays import WildHand

NODES = 150


class _Threat(NamedTuple):
    """The best answer of one kind that an opponent might hold."""

    strength: int
    cards: int
    hand_size: int


class Proof:
    def __init__(self, view: SeatView, nodes: int = NODES) -> None:
        hidden = Hidden.from_view(view)
        self._hand, self._loose = ranks_of(view.hand), ranks_of(hidden.loose)
        self._wild = view.wild
        self._opponents = [
            (ranks_of(placed), size)
            for seat, placed, size in zip(hidden.seats, hidden.placed, hidden.sizes, strict=True)
            if view.landlord in (view.seat, seat)
        ]
        self._threats: dict[int, list[_Threat]] = {}
        self._known: dict[tuple[Option, int], bool] = {}
        self._most_nodes = nodes
        self.nodes_spent = 0

    def wins(self, play: Play | None) -> bool:
        """False for a pass, and wherever no proof is found."""
        if play:
            with suppress(OutOfNodes):
                return self._holds((strength(play), after(self._hand, held_in(play))), 0)
        return False

    def _holds(self, option: Option, spent: int) -> bool:
        """`spent` is the most cards that an opponent may have played since the view."""
        played, rest = option
        if not rest:
            return True
        if (known := self._known.get((option, spent))) is not None:
            return known
        if self.nodes_spent >= self._most_nodes:
            raise OutOfNodes
        self.nodes_spent += 1

        if played not in self._threats:
            self._threats[played] = self._threats_to(play_of(played))
        threats = self._threats[played]
        for threat in threats:
            may_go_out = threat.cards >= threat.hand_size - spent
            if may_go_out or not options(rest, threat.strength, self._wild):
                return False

        if_beaten = spent + max([threat.cards for threat in threats], default=0)
        next_turns = [*[(threat.strength, if_beaten) for threat in threats], (LEAD, spent)]
        holds = self._known[option, spent] = all(
            any(self._holds(reply, spent_then) for reply in options(rest, to_beat, self._wild))
            for to_beat, spent_then in next_turns
        )
        return holds

    def _threats_to(self, played: Play) -> list[_Threat]:
        threats = []
        for placed, size in self._opponents:
            # Answers come low to high, so the last of each kind stays.
            best = {answer.kind: answer for answer in self._answers(played, placed, size)}
            threats += [_Threat(strength(one), len(one.ranks), size) for one in best.values()]
        return threats

    def _answers(self, played: Play, placed: str, size: int) -> list[Play]:
        """All that a hand of this size might hold. With wild cards, it may be a few more."""
        room = size - len(placed)
        pool = placed + self._loose if room else placed
        if self._wild is None:
            return [
                one for one in legal_plays(pool, played) if len(after(one.ranks, placed)) <= room
            ]
        cards = WildHand(pool, self._wild)
        answers = [*answers_by_body(cards, played), *cards.bombs(played)]
        return [one for one in answers if len(one.ranks) <= size]
