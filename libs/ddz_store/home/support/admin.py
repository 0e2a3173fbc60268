"""What staff can look at and change, of one player or one game. `actions.py` explains `entry`."""

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.home.support.actions import ActionResult, LoggedAction
from ddz_store.store import Store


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
    avatar: int
    banned: bool
    banned_until: int | None
    name_locked: bool
    invited_by: str | None
    signed_up_at: int | None
    seen_at: int | None
    gateway: str | None
    room: str | None
    table: str | None
    last_game: str | None
    party: str | None
    movements: list[Movement]
    notes: list[LoggedAction]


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
async def ban(store: Store, *, player: str, for_ms: int | None, entry: str) -> ActionResult:
    """For somebody who is banned already, it changes when that ends."""


@lua_call
@not_durable
async def lift_ended_bans(store: Store) -> None: ...


@lua_call
async def unban(store: Store, *, player: str, entry: str) -> ActionResult: ...


@lua_call
async def clear_rating(store: Store, *, player: str, entry: str) -> ActionResult:
    """The archive does it, as soon as it has taken in the games that ended before now."""


@lua_call
async def rename(
    store: Store, *, player: str, name: str, folded: str, looks: str, entry: str
) -> ActionResult:
    """The player cannot change it until `free_name`."""


@lua_call
async def free_name(store: Store, *, player: str, entry: str) -> ActionResult: ...


@lua_call
async def add_note(store: Store, *, player: str, note: str, entry: str) -> ActionResult: ...


@lua_call
async def reset_password(
    store: Store, *, player: str, username: str, looks: str, code_hash: str, entry: str
) -> ActionResult:
    """Signs every device out, and puts the code in the password's place. A guest gets the name."""


@lua_call
async def inspect_player(store: Store, player: str) -> PlayerDetails | None: ...


@lua_call
async def inspect_game(store: Store, id: str) -> FiledGame | None: ...
