"""`ddz arena`: plays a match's decks, on several processes if asked, and prints the result."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rich.console import Console
from rich.progress import track

from ddz_arena.match import Match, play_deck
from ddz_arena.players import find_player
from ddz_arena.report import report


def run_arena(match: Match, decks: int, processes: int) -> None:
    sys.path.append(os.getcwd())  # Where a user's own bot most likely is.
    for name in match.names:
        find_player(name)
    console = Console(stderr=True)
    pool = ProcessPoolExecutor(processes)
    try:
        played = pool.map(partial(play_deck, match), range(decks), chunksize=1 + decks // 500)
        shown = track(played, "decks", decks, console=console, disable=not console.is_terminal)
        print(report(match, list(shown)))
    finally:
        pool.shutdown(cancel_futures=True)
