"""Friends' tables as they are stored. `ddz_party_state` reads their state."""

from msgspec import Struct

from ddz_store.calls import Reply
from ddz_store.home.players import Player


class SettledGame(Reply):
    table: str
    settled_at: int
    # By seat. A bot's id is empty.
    players: list[str]
    scores: list[int]


class StoredParty(Reply):
    """A friends' table as loaded, with home's time."""

    id: str
    version: str
    now: int
    # The invitation's code.
    code: str
    watch_code: str
    state: str
    # Those who sat there when the state was written, as they are now.
    players: list[Player]
    # The games that have been settled since then.
    games: list[SettledGame]
    # Those of its members and scorers who have no account any more.
    deleted: list[str]


class PartyChange(Struct):
    id: str
    # As it was loaded; empty for a new party.
    version: str
    code: str
    watch_code: str
    state: str
    members: list[str]
    # The people on its score sheet.
    scorers: list[str]
    # Whether its game should start. `lobby.load_ready_parties` then lists it.
    is_ready: bool
