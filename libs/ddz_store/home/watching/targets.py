"""From what a `watch` names to the game that is on."""

from collections.abc import Sequence

from msgspec import Struct

from ddz_protocol.public.errors import Refusal
from ddz_store.calls import Failed, Reply, lua_batch
from ddz_store.home.parties import StoredParty
from ddz_store.store import Store


class Target(Struct, frozen=True, kw_only=True):
    # A table's id, or either code of a friends' table.
    name: str
    is_code: bool
    # Where a wrong code is counted. None for one that has been right before.
    address: str | None
    # Where only members may watch: that of the watcher's token.
    digest: str | None = None


class Found(Reply):
    """One of the three: why not, the game that is on, or a friends' table between games."""

    refusal: Refusal | None
    table: str | None
    party: StoredParty | None


@lua_batch
async def find(store: Store, rows: Sequence[Target]) -> list[Found | Failed]: ...
