"""A finished game's moves, each judged by what its player could see.

A move's loss is how much worse a position it leads to. Near the end that comes from the search, and
before that from the network's value of the player's next turn. docs/bots.md has the calibration.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from ddz_ai.bidding import chance_before_play
from ddz_ai.endgame import proof
from ddz_ai.endgame.search import NODES, Search, is_near_the_end
from ddz_ai.endgame.solver import OutOfNodes
from ddz_ai.lookahead import chances_at_next_turn
from ddz_ai.manners import decent_turns
from ddz_ai.network import win_chances
from ddz_ai.shortfall import shortfalls
from ddz_ai.strategy import Question, choose_moves
from ddz_ai.turn import legal_turns, move_for, turn_in
from ddz_engine import Game, Move, Play, PlayCards, Seat, SeatView, seat_view

Mark = Literal["inaccuracy", "mistake", "blunder"]

LEAST_LOSS: dict[Mark, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}
# For `estimate_loss`. They suit the shipped weights, as `python -m ddz_training.calibration` shows.
_HALF_SHORTFALL, _LOSS_FOR_A_POINT, _MOST_POINTS = 15, 0.008, 60

# What one review may spend, which bounds its CPU time.
_PROOF_NODES, _SEARCH_NODES, _DEALS = 1000, 7500, 80
_SEARCH_NODES_WITH_WILDS = 2000  # Each costs more.
_NODES_TO_LIST_LAYOUTS, _MOST_DEALS_FOR_A_MOVE = 150, 12
# A proof is looked for only in a small hand, or where the network expects a win.
_SMALL_HAND, _PROMISING = 8, 0.7
_NEGLIGIBLE = 0.01

# A game is decided where a side's chance is under this.
_HOPELESS = 0.05
_FEWEST_MOVES_FOR_ACCURACY = 3
# Accuracy halves for each twentieth of their chance that a player gives up in an average move.
_SHARE_THAT_HALVES_ACCURACY = 0.05


class Judgement(NamedTuple):
    seat: Seat
    best: Move
    win_chance: float  # Of the mover's side, before the move. For a bid: of the hand as landlord.
    loss: float = 0
    mark: Mark | None = None
    was_a_choice: bool = False  # Not so for a forced move, a bid or a double, which are not judged.
    was_searched: bool = False

    @property
    def counts(self) -> bool:
        """For accuracy. A move in a decided game does not, unless it put the win in doubt."""
        stays_won = self.win_chance - self.loss > 1 - _HOPELESS and not self.mark
        return self.was_a_choice and self.win_chance >= _HOPELESS and not stays_won


@dataclass
class _Study:
    """What is known so far of one turn of the card play. A `Play` of None is a pass."""

    view: SeatView
    move: Move
    made: Play | None
    advised: Play | None  # By "strong".
    win_chance: float
    # None until the search or the lookahead has measured it.
    loss: float | None = None
    was_searched: bool = False
    # A turn that wins wherever the hidden cards lie, in a tuple because a pass may be one.
    sure_turn: tuple[Play | None] | None = None

    @property
    def could_go_out(self) -> bool:
        return self.advised is not None and len(self.advised.ranks) == len(self.view.hand)

    @property
    def gave_up_a_sure_win(self) -> bool:
        return self.sure_turn is not None and self.sure_turn != (self.made,)

    @property
    def is_in_question(self) -> bool:
        return self.gave_up_a_sure_win if self.sure_turn else self.made != self.advised

    @property
    def turns_to_try(self) -> list[Play | None]:
        return list(dict.fromkeys([self.made, self.advised, *decent_turns(self.view)]))


def views_before(start: Game, moves: Sequence[Move]) -> list[SeatView]:
    """What the player of each move saw."""
    views, game = [], start
    for number, move in enumerate(moves):
        views.append(seat_view(game, moves[:number], move.seat))
        game = game.apply(move)
    return views


def judge(views: Sequence[SeatView], moves: Sequence[Move]) -> list[Judgement]:
    """Each move of a game, given the view from which it was made."""
    advice = choose_moves([Question(view, "strong") for view in views])
    studies = _studied(views, moves, advice, _SEARCH_NODES)
    _look_ahead([one for one in studies.values() if one.loss is None and one.is_in_question])

    losers = _losers(views[-1], moves[-1]) if moves else ()
    return [
        _judgement(
            studies[n],
            view.seat in losers,
            [studies[m] for m in studies if m > n and views[m].seat == view.seat],
        )
        if n in studies
        else Judgement(view.seat, advice[n], chance_before_play(view))
        for n, view in enumerate(views)
    ]


def judge_what_is_certain(
    views: Sequence[SeatView], moves: Sequence[Move]
) -> list[tuple[Move, Mark | None]]:
    """For a game with wild cards, in which the network's chances do not hold.

    Each move gets the bot's choice, and no mark. But a losing seat's last turn with a proved win is
    a blunder if it played otherwise, and gets the move that wins.
    """
    advice = choose_moves([Question(view, "strong") for view in views])
    studies = _studied(views, moves, advice, _SEARCH_NODES_WITH_WILDS)
    verdicts: list[tuple[Move, Mark | None]] = [(move, None) for move in advice]
    for number, study in studies.items():
        if study.advised == study.made:
            verdicts[number] = study.move, None
    last_sure = {study.view.seat: n for n, study in studies.items() if study.sure_turn}
    for seat in _losers(views[-1], moves[-1]) if moves else ():
        if seat in last_sure and (study := studies[last_sure[seat]]).gave_up_a_sure_win:
            assert study.sure_turn
            verdicts[last_sure[seat]] = move_for(study.view, *study.sure_turn), "blunder"
    return verdicts


def accuracy(judgements: Sequence[Judgement], seat: Seat) -> float | None:
    """From 0 to 1; None if too few of the seat's moves mattered."""
    shares_lost = [
        max(one.loss, LEAST_LOSS[one.mark] if one.mark else 0) / one.win_chance
        for one in judgements
        if one.seat == seat and one.counts
    ]
    if len(shares_lost) < _FEWEST_MOVES_FOR_ACCURACY:
        return None
    return float(0.5 ** (fmean(shares_lost) / _SHARE_THAT_HALVES_ACCURACY))


def estimate_loss(win_chance: float, chance_after: float, shortfall: float) -> float:
    """From the network's values before and after a move, and the shortfall of the move's score.

    The few deals behind `chance_after` can show a fall after a move that is as good as any, so the
    fall counts in full only for a move that the network would not make. They also miss slips of a
    point or two of chance, which the shortfall shows better.
    """
    fall = max(win_chance - chance_after, 0) * shortfall / (shortfall + _HALF_SHORTFALL)
    slip = _LOSS_FOR_A_POINT * min(shortfall, _MOST_POINTS) * win_chance * (1 - win_chance)
    return min(fall + slip, win_chance)


def _studied(
    views: Sequence[SeatView], moves: Sequence[Move], advice: Sequence[Move], search_nodes: int
) -> dict[int, _Study]:
    """The turns of the card play, by their number, with what the proof and the search find."""
    playing = [number for number, view in enumerate(views) if view.phase == "playing"]
    studies = {}
    for n, chance in zip(playing, win_chances([views[n] for n in playing]), strict=True):
        made, advised = (turn_in(move, views[n].wild) for move in (moves[n], advice[n]))
        studies[n] = _Study(views[n], moves[n], made, advised, chance)
    _look_for_proofs(list(studies.values()))
    _search_the_ending(list(studies.values()), search_nodes)
    return studies


def _look_for_proofs(studies: list[_Study]) -> None:
    nodes_left = _PROOF_NODES
    for study in sorted(studies, key=lambda one: len(one.view.hand)):
        # Going out takes no nodes to prove.
        if (
            study.could_go_out
            or len(study.view.hand) <= _SMALL_HAND
            or study.win_chance >= _PROMISING
        ):
            attempt = proof.Proof(study.view, min(proof.NODES, nodes_left))
            study.sure_turn = next(((t,) for t in study.turns_to_try if attempt.wins(t)), None)
            nodes_left -= attempt.nodes_spent
        if study.sure_turn:
            study.win_chance = 1


def _search_the_ending(studies: list[_Study], nodes_left: int) -> None:
    """The moves in question get the nodes first, and among them the latest, which need fewest."""
    for study in sorted(
        studies, key=lambda one: (not one.is_in_question, sum(one.view.cards_left))
    ):
        is_proved = study.sure_turn and not study.gave_up_a_sure_win
        if nodes_left > 0 and not is_proved and is_near_the_end(study.view):
            search = Search(study.view, min(NODES, nodes_left))
            with suppress(OutOfNodes):
                _apply(search, study)
            nodes_left -= search.solver.nodes_spent + _NODES_TO_LIST_LAYOUTS


def _apply(search: Search, study: _Study) -> None:
    """Each step leaves the study usable, since the next may run out of nodes."""
    as_played = search.chance(study.made)
    best = 1 if study.sure_turn else max(as_played, search.chance(study.advised))
    study.win_chance, study.loss, study.was_searched = best, best - as_played, True
    if search.always_wins(study.made):
        study.sure_turn = (study.made,)
    elif not study.sure_turn:
        study.sure_turn = next(((t,) for t in study.turns_to_try if search.always_wins(t)), None)
        if study.sure_turn:
            study.win_chance, study.loss = 1, 1 - as_played


def _look_ahead(studies: list[_Study]) -> None:
    studies = [study for study in studies if study.win_chance >= _NEGLIGIBLE]
    if not studies:
        return
    deals = min(max(_DEALS // len(studies), 1), _MOST_DEALS_FOR_A_MOVE)
    chances = chances_at_next_turn([(study.view, study.move) for study in studies], deals)
    gaps = shortfalls([(study.view, study.made) for study in studies])
    for study, chance, gap in zip(studies, chances, gaps, strict=True):
        study.loss = 1 - chance if study.sure_turn else estimate_loss(study.win_chance, chance, gap)


def _losers(last_view: SeatView, last_move: Move) -> list[Seat]:
    """Nobody, in a game that was called off."""
    if not (isinstance(last_move, PlayCards) and len(last_move.cards) == len(last_view.hand)):
        return []
    landlord_won = last_move.seat == last_view.landlord
    return [seat for seat in range(3) if (seat == last_view.landlord) != landlord_won]


def _judgement(study: _Study, was_lost: bool, later_turns: list[_Study]) -> Judgement:
    view, loss, best = study.view, study.loss or 0, study.advised
    mark = next((mark for mark, least in LEAST_LOSS.items() if loss >= least), None)
    if was_lost and _threw_the_game(study, later_turns):
        mark = "blunder"
    if mark and study.gave_up_a_sure_win and study.sure_turn:
        (best,) = study.sure_turn
    elif best == study.made:
        loss = 0  # Some other turn is a little safer, but not by enough to overrule the bot.
    # The move itself where it is the best, since suits make no difference.
    move = study.move if best == study.made else move_for(view, best)
    was_a_choice = len(legal_turns(view)) > 1
    return Judgement(
        view.seat, move, study.win_chance, loss, mark, was_a_choice, study.was_searched
    )


def _threw_the_game(study: _Study, later_turns: list[_Study]) -> bool:
    """Whether a move of the losing side gave up a certain win. The later turns are its seat's."""
    is_certain_again = bool(later_turns and later_turns[0].sure_turn)
    is_thrown_later = is_certain_again and any(later.gave_up_a_sure_win for later in later_turns)
    if not study.gave_up_a_sure_win:
        # The slower win counted on the partner, which a player who can go out need not do.
        return study.could_go_out and not is_thrown_later
    # A move that has no proof may be safe all the same.
    looks_safe = (study.loss or 0) < _NEGLIGIBLE and is_thrown_later
    return study.could_go_out or not looks_safe
