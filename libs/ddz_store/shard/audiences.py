"""Who watches a table, and who may speak at it. None of it changes the table's version."""

import re
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from ddz_protocol.public.errors import Refusal
from ddz_store.calls import Failed, Reply, lua_batch
from ddz_store.store import Shard

_LEASE = re.compile(r"(\w+):(\d+):(\d+)")


class Audience(Reply):
    size: int
    gateways: list[str]

    @classmethod
    def read(cls, leases: str, now: int) -> Self:
        """As `audiences.parse` does in Lua."""
        parsed = [(one[1], int(one[2])) for one in _LEASE.finditer(leases) if int(one[3]) > now]
        return cls(sum(count for _, count in parsed), [gateway for gateway, _ in parsed])


class Speaker(Struct, kw_only=True):
    id: str
    player: str
    # The same for every copy of a request.
    request: str


class Hearers(Reply):
    """Who is to hear a phrase. Nobody is, if it is refused or repeats the last request."""

    refusal: Refusal | None
    seat: int | None
    # By seat.
    players: list[str]
    routes: list[str]
    audience: Audience | None


@lua_batch
async def speak(shard: Shard, rows: Sequence[Speaker]) -> list[Hearers | Failed]:
    """Counts a phrase against the seat's limit, and says who is to hear it."""
