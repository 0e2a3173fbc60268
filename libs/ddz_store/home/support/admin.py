"""What an operator can look at and change. An action and its `entry` in the log are one step."""

from typing import Literal

from ddz_store.calls import Reply, lua_call
from ddz_store.store import Store


class ActionResult(Reply):
    # "unchanged" where it had been done already.
    result: Literal[
        "done",
        "unchanged",
        "not_live",
        "no_record",
        "too_much",
        "deleted",
        "has_username",
        "username_taken",
    ]
    amounts: list[int]


class LoggedAction(Reply):
    at: int
    entry: str


class Movement(Reply):
    at: int
    amount: int
    balance: int
    why: str


class PlayerDetails(Reply):
    name: str
    username: str | None
    balance: int
    games: int
    wins: int
    banned: bool
    gateway: str | None
    room: str | None
    table: str | None
    last_game: str | None
    party: str | None
    movements: list[Movement]


class FiledGame(Reply):
    record: str
    # By seat; a bot's is empty.
    players: list[str]


@lua_call
async def abort(store: Store, *, id: str, entry: str) -> ActionResult:
    """Only a table worker writes a game, so this asks the next one that loads it."""


@lua_call
async def refund(
    store: Store, *, id: str, archived_players: str, archived_deltas: str, entry: str
) -> ActionResult:
    """`amounts` has what each seat's balance changed by.

    The archived values, by seat and joined by commas, stand in for a record that Redis has dropped.
    """


@lua_call
async def adjust(
    store: Store, *, player: str, amount: int, reason: str, entry: str
) -> ActionResult:
    """`amounts` has the new balance or, after `too_much`, the most that can be taken."""


@lua_call
async def ban(store: Store, *, player: str, entry: str) -> ActionResult: ...


@lua_call
async def unban(store: Store, *, player: str, entry: str) -> ActionResult: ...


@lua_call
async def clear_rating(store: Store, *, player: str, entry: str) -> ActionResult:
    """The archive does it, as soon as it has taken in the games that ended before now."""


@lua_call
async def rename(store: Store, *, player: str, name: str, entry: str) -> ActionResult: ...


@lua_call
async def reset_password(
    store: Store, *, player: str, username: str, looks: str, code_hash: str, entry: str
) -> ActionResult:
    """Signs every device out, and puts the code in the password's place. A guest gets the name."""


@lua_call
async def log_action(store: Store, entry: str) -> None:
    """For something that is done outside Redis."""


@lua_call
async def read_log(store: Store, count: int) -> list[LoggedAction]: ...


@lua_call
async def inspect_player(store: Store, player: str) -> PlayerDetails | None: ...


@lua_call
async def inspect_game(store: Store, id: str) -> FiledGame | None: ...
