"""Who sits at each live table. Home says that; the table's shard says what happens in the game."""

from collections.abc import Sequence

from msgspec import Struct

from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.store import Store


class Seat(Reply):
    # A bot's seat has no player and no name. A player who is off line has no gateway.
    player: str
    name: str
    avatar: int
    gateway: str
    epoch: int

    def shown_name(self, seat: int) -> str:
        return self.name or f"Bot {seat + 1}"


class Seating(Reply):
    # It goes up with every change.
    revision: int
    # The revision that the table was last known to have; None until it is dealt.
    copied: int | None
    room: str
    terms: str
    seats: list[Seat]
    called_off: bool = False
    # How often a player has come away from a gateway that had failed them.
    excuses: int = 0
    schema: int | None = None
    # It is a duplicate deal, of which nobody outside may see anything.
    withheld: bool = False

    @property
    def mark(self) -> str:
        """What a table keeps, to know whether it has copied this."""
        return f"{self.revision} {self.excuses}"

    def has_new_excuse(self, mark: str | None) -> bool:
        return mark is not None and int(mark.partition(" ")[2]) != self.excuses


class SecretSeating(Seating):
    """With what the cards follow from, which only a table worker reads."""

    # As `read_proof` takes it.
    proof: str | None = None
    # To each seat's next secret, joined by commas.
    commitments: str | None = None
    # The deal's, where it is given and does not come from the proof.
    key: str | None = None


class Copy(Struct, kw_only=True):
    id: str
    revision: int


@lua_batch
async def read(store: Store, ids: Sequence[str]) -> list[Seating | Failed | None]:
    """None where the game has been settled, or never was."""


@lua_batch
async def read_for_dealer(store: Store, ids: Sequence[str]) -> list[SecretSeating | Failed | None]:
    """As `read`."""


@lua_batch
@not_durable
async def mark_copied(store: Store, rows: Sequence[Copy]) -> list[Failed | None]:
    """The timers stop waking the table, unless its seating has changed again since."""


@lua_call
@not_durable
async def claim_uncopied(store: Store, most: int) -> list[str]:
    """Tables to wake. They are put off a little, so that another timer takes over if need be."""
