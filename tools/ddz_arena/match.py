"""One deck played twice, with the sides swapped, so that the luck of the deal cancels out."""

import random
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from time import process_time

from ddz_arena.players import find_player
from ddz_arena.records import PlayedGame
from ddz_engine import (
    DECK,
    WILD_RANKS,
    Bid,
    Double,
    Game,
    IllegalMove,
    Mode,
    ModeName,
    Move,
    mode_named,
    seat_view,
)
from ddz_engine.seats import SEATS
from ddz_runtime.errors import StartupError


@dataclass(frozen=True)
class Match:
    names: tuple[str, str]
    seed: int = 0
    # The mode in which they bid; None for no bidding.
    bidding: ModeName | None = None
    is_recorded: bool = False
    wild: bool = False
    open_hand: bool = False

    @property
    def mode(self) -> Mode:
        if self.bidding == "classic":
            return mode_named("classic", (1, 2, 3))
        name: ModeName = (
            "wild" if self.wild else "rob" if self.bidding or self.open_hand else "classic"
        )
        return mode_named(name, (1,), open_hand=self.open_hand)


@dataclass
class DeckResult:
    """From the first player's side. Each list has an entry for each of the two games."""

    # Those of the seat that plays alone: its own when that is the first player's, else negated.
    chips: list[int] = field(default_factory=list)
    # As JSON, if the match is recorded.
    records: list[bytes] = field(default_factory=list)
    # For each of the two players.
    seconds: list[float] = field(default_factory=lambda: [0, 0])
    moves: list[int] = field(default_factory=lambda: [0, 0])


def play_deck(match: Match, number: int) -> DeckResult:
    """One player takes one seat and the other the rest. Without bidding, that seat is landlord."""
    shuffler = random.Random(f"arena {match.seed} {number}")
    deck, cut = shuffler.sample(DECK, len(DECK)), shuffler.choice(DECK)
    wild = shuffler.choice(WILD_RANKS) if match.wild else None
    result = DeckResult()
    for lone_player in (0, 1):
        random.seed(shuffler.random())  # For players who use chance.
        game = Game.start(deck, cut, match.mode, wild)
        assert game.to_move is not None
        lone_seat = number % 3 if match.bidding else game.to_move
        sides = [lone_player if seat == lone_seat else 1 - lone_player for seat in SEATS]
        played = PlayedGame(deck, cut, [match.names[side] for side in sides])
        while not match.bidding and game.phase != "playing":
            word = _word_for(game, lone_seat)
            game = game.apply(word)
            played.add(word, seconds=0)
        while (seat := game.to_move) is not None:
            game, move, seconds = _take_turn(game, played.moves, played.names[seat])
            played.add(move, seconds)
            result.seconds[sides[seat]] += seconds
            result.moves[sides[seat]] += 1
        score = game.result().scores[lone_seat]
        result.chips.append(-score if lone_player else score)
        if match.is_recorded:
            result.records.append(played.record(game, f"arena-{match.seed}-{number}-{lone_player}"))
    return result


def _word_for(game: Game, landlord: int) -> Move:
    """Without bidding, only the landlord speaks: to bid 1, and to show the hand if they may."""
    if game.to_move != landlord:
        return game.timeout_move()
    if game.phase == "bidding":
        return Bid(landlord, 1)
    return Double(landlord, on=False, open=game.mode.open_hand)


def _take_turn(game: Game, history: list[Move], name: str) -> tuple[Game, Move, float]:
    """The game after this player's move, the move, and the CPU time that it took."""
    assert game.to_move is not None
    player, view = find_player(name), seat_view(game, history, game.to_move)
    with redirect_stdout(sys.stderr):  # Standard output is for the result alone.
        started_at = process_time()
        move = player(view)
        seconds = process_time() - started_at
    if not isinstance(move, Move):
        raise StartupError(f"{name} returned {move!r}, which is no Bid, Double, PlayCards or Pass")
    try:
        return game.apply(move), move, seconds
    except IllegalMove as illegal:
        raise StartupError(f"{name} made the move {move}, but {illegal}") from None
