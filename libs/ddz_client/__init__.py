"""An async client for ddz, with which to write a bot or follow a table.

    account = await sign_up(url, "Robot")
    async with Client(url, account.token) as client:
        await client.join("1-2-3")
        result = await client.play_game(my_strategy)

The stable public API is the names below, and nothing in the submodules:

- playing and watching: Client, Strategy, GameResult, Watcher, DdzError
- accounts: Account, sign_up, sign_in, sign_out, fetch_me, change_profile, set_password,
  change_password, top_up, delete_account
- the other HTTP routes: fetch_rooms, fetch_tables, fetch_notice, fetch_history, fetch_game,
  fetch_review, fetch_leaderboard, fetch_profile
- the daily challenge: fetch_daily, fetch_daily_deal, fetch_daily_list, fetch_par_game
- tournaments: create_tournament, join_tournament, leave_tournament, start_tournament,
  call_off_tournament, remove_entrant, fetch_tournaments, fetch_tournament, fetch_round,
  fetch_tournament_proof, fetch_places
- learning from a finished game's record: views_and_moves
- tuning and observing a client: Patience, Observer, Frame
- state without I/O, for another transport: PlayerState, Table, WatcherState, PublicTable,
  MissedEventError, move_of, socket_url
"""

from ddz_client.accounts import (
    Account,
    change_password,
    change_profile,
    delete_account,
    fetch_me,
    set_password,
    sign_in,
    sign_out,
    sign_up,
    top_up,
)
from ddz_client.api import (
    fetch_game,
    fetch_history,
    fetch_leaderboard,
    fetch_notice,
    fetch_profile,
    fetch_review,
    fetch_rooms,
    fetch_tables,
)
from ddz_client.client import Client, Strategy
from ddz_client.daily import fetch_daily, fetch_daily_deal, fetch_daily_list, fetch_par_game
from ddz_client.dialer import socket_url
from ddz_client.errors import DdzError
from ddz_client.frames import Frame, Observer
from ddz_client.patience import Patience
from ddz_client.records import views_and_moves
from ddz_client.result import GameResult
from ddz_client.state import PlayerState, WatcherState
from ddz_client.table import MissedEventError, PublicTable, Table, move_of
from ddz_client.tournaments import (
    call_off_tournament,
    create_tournament,
    fetch_places,
    fetch_round,
    fetch_tournament,
    fetch_tournament_proof,
    fetch_tournaments,
    join_tournament,
    leave_tournament,
    remove_entrant,
    start_tournament,
)
from ddz_client.watcher import Watcher

__all__ = [
    "Account",
    "Client",
    "DdzError",
    "Frame",
    "GameResult",
    "MissedEventError",
    "Observer",
    "Patience",
    "PlayerState",
    "PublicTable",
    "Strategy",
    "Table",
    "Watcher",
    "WatcherState",
    "call_off_tournament",
    "change_password",
    "change_profile",
    "create_tournament",
    "delete_account",
    "fetch_daily",
    "fetch_daily_deal",
    "fetch_daily_list",
    "fetch_game",
    "fetch_history",
    "fetch_leaderboard",
    "fetch_me",
    "fetch_notice",
    "fetch_par_game",
    "fetch_places",
    "fetch_profile",
    "fetch_review",
    "fetch_rooms",
    "fetch_round",
    "fetch_tables",
    "fetch_tournament",
    "fetch_tournament_proof",
    "fetch_tournaments",
    "join_tournament",
    "leave_tournament",
    "move_of",
    "remove_entrant",
    "set_password",
    "sign_in",
    "sign_out",
    "sign_up",
    "socket_url",
    "start_tournament",
    "top_up",
    "views_and_moves",
]
