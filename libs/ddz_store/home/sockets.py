"""Players' sockets: opening and closing them, and what an open one may have missed."""

from collections.abc import Sequence

from msgspec import Struct

from ddz_engine import commitment_of
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import Notice, PartyLoss, Welcome
from ddz_store.calls import Failed, Reply, lua_batch
from ddz_store.home.accounts import Account
from ddz_store.home.parties import StoredParty
from ddz_store.store import Store


class SocketChange(Struct, kw_only=True):
    gateway: str
    socket: int
    # Of the token in its `hello`; None once it has closed.
    digest: str | None
    # With a `hello`, in case the player needs one.
    new_secret: str | None


class Arrival(Reply):
    """A player as `hello` found them."""

    account: Account
    epoch: int
    room: str | None
    table: str | None
    last_game: str | None
    # The codes of their friends' table.
    party: str | None
    watch_code: str | None
    # For their next deal.
    secret: str
    party_left: PartyLoss | None = None
    # Of a tournament that has not ended.
    is_entrant: bool = False

    @property
    def commitment(self) -> str:
        return commitment_of(self.secret)

    def welcome(self, notice: Notice) -> Welcome:
        return Welcome(
            player=self.account.profile(),
            state="playing" if self.table else "queued" if self.room else "idle",
            room=self.room,
            last_game=self.last_game,
            party=self.party,
            watch_code=self.watch_code,
            party_left=self.party_left,
            notice=notice if notice != Notice() else None,
            commitment=self.commitment,
        )


class Greeting(Reply):
    """One or the other for a `hello`, and neither for a socket that has closed."""

    arrival: Arrival | None
    refusal: Refusal | None


class OpenSocket(Struct, kw_only=True):
    player: str
    epoch: int


class Standing(Reply):
    """How things stand at home for one open socket."""

    banned: bool
    # 0 where the socket has been voided, or the account is gone.
    latest_epoch: int
    party: StoredParty | None
    # The player's table, or failing that their last game.
    newest_table: str | None
    is_waiting: bool = False
    party_left: PartyLoss | None = None
    is_entrant: bool = False


@lua_batch
async def open_or_close(store: Store, rows: Sequence[SocketChange]) -> list[Greeting | Failed]:
    """In the order given."""


@lua_batch
async def read_standing(store: Store, rows: Sequence[OpenSocket]) -> list[Standing | Failed]: ...
