"""`python -m ddz_training.calibration`: is a review right about moves, and about players?

It plays out the moves that a review faults, to compare their real loss with the one shown. Then it
gives the accuracy that players of known strength get, and what a review costs.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev, variance
from time import process_time
from typing import Literal, NamedTuple

from ddz_ai import Level, choose_move
from ddz_ai.lookahead import advance, lines_after
from ddz_ai.review import LEAST_LOSS, Judgement, accuracy, judge, views_before
from ddz_ai.turn import Turn, legal_turns
from ddz_engine import DECK, Bid, Game, Move, SeatView, seat_view
from ddz_engine.seats import SEATS

# People make other mistakes than "easy" does, so "careless" makes some of its moves at random.
Player = Level | Literal["random", "careless"]
_SHARE_AT_RANDOM = 0.2
_RANKED: tuple[Player, ...] = ("random", "easy", "fast", "strong")
# Not the review's own seed, so that its deals are not used to check it.
_PLAY_OUT_SEED = 1


class Played(NamedTuple):
    views: list[SeatView]
    moves: list[Move]
    end: Game


class Trial(NamedTuple):
    judgement: Judgement
    # For each deal: 1 if only the better move won it, -1 if only the move made did, else 0.
    differences: list[int]

    @property
    def real_loss(self) -> float:
        return fmean(self.differences)


def play(players: Sequence[Player], chance: Random) -> Played:
    """The first bidder is landlord."""
    game = start = Game.start(chance.sample(DECK, len(DECK)), chance.choice(DECK), (1,))
    moves: list[Move] = []
    while (seat := game.to_move) is not None:
        view = seat_view(game, moves, seat)
        moves.append(_move_of(players[seat], view, chance) if moves else Bid(seat, 1))
        game = game.apply(moves[-1])
    return Played(views_before(start, moves), moves, game)


def _move_of(player: Player, view: SeatView, chance: Random) -> Move:
    if player == "random" or (player == "careless" and chance.random() < _SHARE_AT_RANDOM):
        return Turn(view, [chance.choice(legal_turns(view))]).move()
    return choose_move(view, "easy" if player == "careless" else player)


def trials(played: Played, deals: int) -> Iterator[Trial]:
    """Play out each move that is not the best, and the best, on the same deals."""
    views, moves, _ = played
    for view, move, judgement in zip(views, moves, judge(views, moves), strict=True):
        if judgement.was_a_choice and move != judgement.best:
            lines = [
                line
                for rival in (judgement.best, move)
                for line in lines_after(view, rival, deals, _PLAY_OUT_SEED)
            ]
            wins = [line.is_won for line in advance(lines, to_the_end=True)]
            yield Trial(judgement, [wins[deal] - wins[deals + deal] for deal in range(deals)])


def report_on_moves(tried: Sequence[Trial]) -> Iterator[str]:
    yield "             moves  loss shown  played out (95%)  error of one move  none or a gain"
    groups: dict[str, list[Trial]] = {
        name: [] for name in (*LEAST_LOSS, "no mark", "searched", "not searched")
    }
    for trial in tried:
        groups[trial.judgement.mark or "no mark"].append(trial)
        groups["searched" if trial.judgement.was_searched else "not searched"].append(trial)
    for name, group in groups.items():
        if len(group) > 1:
            real = [trial.real_loss for trial in group]
            yield (
                f"{name:<12}{len(group):>6}{fmean(one.judgement.loss for one in group):>12.3f}"
                f"{fmean(real):>10.3f} ± {1.96 * stdev(real) / sqrt(len(real)):.3f}"
                f"{error_of_one_move(group):>19.3f}{fmean(loss <= 0 for loss in real):>16.0%}"
            )


def error_of_one_move(tried: Sequence[Trial]) -> float:
    """The root mean square of shown less real loss, without what the few play-outs add to it."""
    squared = fmean((trial.judgement.loss - trial.real_loss) ** 2 for trial in tried)
    noise = fmean(variance(trial.differences) / len(trial.differences) for trial in tried)
    return sqrt(max(squared - noise, 0))


def report_on_players(games: int, chance: Random) -> Iterator[str]:
    """Each seat of each game gets one of the players at random."""
    scores: defaultdict[tuple[Player, bool], list[float | None]] = defaultdict(list)
    milliseconds = []
    for _ in range(games):
        players = chance.choices(_RANKED, k=len(SEATS))
        views, moves, end = play(players, chance)
        started_at = process_time()
        judgements = judge(views, moves)
        milliseconds.append(1000 * (process_time() - started_at))
        for seat, player in enumerate(players):
            scores[player, end.result().scores[seat] > 0].append(accuracy(judgements, seat))

    yield "accuracy      seats  with none  mean  quartiles"
    for player in _RANKED:
        for has_won in (True, False):
            seats = scores[player, has_won]
            if len(given := [score for score in seats if score is not None]) > 1:
                low, _, high = quantiles(given, method="inclusive")
                yield (
                    f"{player:<7}{'won' if has_won else 'lost':<6}{len(seats):>6}"
                    f"{1 - len(given) / len(seats):>11.0%}{fmean(given):>6.2f}"
                    f"  {low:.2f} to {high:.2f}"
                )
    yield f"CPU a review: median {median(milliseconds):.0f} ms, most {max(milliseconds):.0f} ms"


def main() -> None:
    parser = ArgumentParser("python -m ddz_training.calibration", description=__doc__)
    parser.add_argument("--games", type=int, default=120, help="whose moves are played out")
    parser.add_argument("--deals", type=int, default=16, help="for each move that is played out")
    parser.add_argument("--accuracy-games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.games < 0 or asked.deals < 2 or asked.accuracy_games < 1:
        parser.error(
            "it needs 0 or more --games, 2 or more --deals, and 1 or more --accuracy-games"
        )
    chance = Random(f"calibration {asked.seed}")
    games = [play(["careless"] * len(SEATS), chance) for _ in range(asked.games)]
    tried = [trial for game in games for trial in trials(game, asked.deals)]
    print(*report_on_moves(tried), "", sep="\n", flush=True)
    print(*report_on_players(asked.accuracy_games, chance), sep="\n")


if __name__ == "__main__":
    main()
