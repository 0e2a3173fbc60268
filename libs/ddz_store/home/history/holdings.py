"""What Redis knows that the database must hold, for `ddz check` and for backups."""

from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.store import Store


class FedDatabase(Reply):
    name: str
    # How many batches it is known to have stored.
    batches: int


class Played(Reply):
    player: str
    games_for_chips: int


class PlayedPage(Reply):
    # "0" after the last.
    cursor: str
    players: list[Played]


@lua_call
@not_durable
async def read_database(store: Store) -> FedDatabase | None:
    """The one that an archive last took games into."""


@lua_call
@not_durable
async def read_played(store: Store, cursor: str) -> PlayedPage:
    """Players whose games for chips have all been handed to a database. One may come twice."""


@lua_call
async def accept_lost_games(store: Store) -> None:
    """From now on, `read_played` gives only players who sign up later."""
