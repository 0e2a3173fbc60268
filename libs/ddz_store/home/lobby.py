"""What matchmaking loads, and the one commit by which it changes anything."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from ddz_protocol.messages import to_text
from ddz_protocol.public.frames import PartyLoss
from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.home.parties import PartyChange, StoredParty
from ddz_store.home.players import Player
from ddz_store.stamps import Judgement
from ddz_store.store import Store


class Asked(Struct, kw_only=True):
    player: str
    epoch: int
    counter: int
    request_key: str
    # Of the friends' table that the request names.
    code: str | None
    # The name under which such requests are counted, if they have a limit.
    limited: str | None
    # The day of the daily deal that the request asks for.
    daily_day: int | None


class Situation(Reply):
    """All that one request is decided by."""

    judgement: Judgement
    player: Player
    party: StoredParty | None
    invited_to: StoredParty | None
    # How much of the request's limit the player has used this minute.
    tries: int
    is_draining: bool
    # Whether some shard's workers keep up.
    may_open_tables: bool
    # How many the player has begun on the `daily_day`.
    daily_deals: int


class QueuePage(Struct, kw_only=True):
    room: str
    most: int


class Waiting(Reply):
    player: Player
    since: int


class Queue(Reply):
    """Those who have waited longest in a room. A load test's players wait apart."""

    now: int
    people: list[Waiting]
    simulated: list[Waiting]


class Place(Struct, omit_defaults=True):
    """A player gives up their queue and their friends' table, and takes the one named here."""

    player: str
    queue: str | None = None
    party: str | None = None
    party_lost: PartyLoss | None = None
    # Their socket is closed, and their client connects again.
    shut_out: bool = False


class GivenDeal(Struct):
    """A tournament's. It is dealt from its key, and only if it is still waiting."""

    tournament: str
    slot: str
    key: str
    # Nobody may watch it, and its record is not filed until matchmaking says so.
    is_withheld: bool


class NewTable(Struct, omit_defaults=True):
    # By seat. A bot's id is empty.
    players: list[str]
    room: str
    terms: str
    # The secrets and entropy that the deal uses up, as `write_proof` puts them.
    proof: str
    # By seat, each person's secret for the deal after this one; and its commitment, with commas.
    next_secrets: list[str]
    commitments: str
    # The chips that each player must keep. Only a game for chips has any.
    reserve: int = 0
    # The day whose daily challenge it is a deal of.
    daily_day: int | None = None
    party: str | None = None
    given: GivenDeal | None = None


class Stamp(Struct, omit_defaults=True):
    player: str
    counter: int
    request_key: str
    outcome: str
    # The name of the limit that the request uses up a try of, for a minute.
    counts_as: str | None = None
    # It replaces the player's, if the request may lead to a table. It may be empty.
    entropy: str | None = None


class Change(Struct, omit_defaults=True):
    """All that one commit writes."""

    # By id, the version of each player whom the decision rests on.
    seen: dict[str, str] = {}
    places: list[Place] = []
    party: PartyChange | None = None
    tables: list[NewTable] = []
    stamp: Stamp | None = None


class Committed(Reply):
    # The ids of the change's tables.
    tables: list[str]


def versions_of(*players: Player) -> dict[str, str]:
    return {player.id: player.version for player in players}


@lua_batch
@not_durable
async def load(store: Store, rows: Sequence[Asked]) -> list[Situation | Failed]:
    """What it reads is told only after a commit, which shows that the replicas hold it."""


@lua_batch
@not_durable
async def load_queue(store: Store, rows: Sequence[QueuePage]) -> list[Queue | Failed | None]:
    """None while no table may open."""


@lua_call
@not_durable
async def load_ready_parties(store: Store, most: int) -> list[StoredParty]:
    """Those whose game should start, the longest waiting first; none while no table may open."""


async def commit(
    store: Store, changes: Sequence[Change], random: Random
) -> list[Committed | Failed | None]:
    """Each is written whole, or not at all.

    It gives None if one of its players or its party has changed since they were loaded, or if it
    opens a table and none may open now, or a player's secret may have been revealed.
    """
    rows = [_Change(json=to_text(one), nonce=f"{random.getrandbits(44):011x}") for one in changes]
    return await _commit(store, rows)


class _Change(Struct, kw_only=True):
    json: str
    # It makes a table's id hard to guess, and is the party's new version. A count could come
    # round again after a failover, and match that of a stalled worker.
    nonce: str


@lua_batch
async def _commit(store: Store, rows: Sequence[_Change]) -> list[Committed | Failed | None]: ...
