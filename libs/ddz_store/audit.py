"""Checks that what is in Redis makes sense. It only reads, and games go on meanwhile."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from ddz_protocol.internal.commands import shard_of
from ddz_protocol.internal.errors import Unavailable
from ddz_store.calls import Reply, lua_call, not_durable
from ddz_store.home import seatings, shards
from ddz_store.shard import checks
from ddz_store.store import Slot, Store


@dataclass
class ShardAudit:
    # Its address; empty where the shard is away.
    primary: str = ""
    live_tables: int = 0


@dataclass
class Audit:
    players: int = 0
    live_tables: int = 0
    chips_issued: int = 0
    problems: list[str] = field(default_factory=list)
    home_primary: str = ""
    shards: list[ShardAudit] = field(default_factory=list)


class _Balance(Reply):
    player: str
    # As text, since it may be damaged. None once the account is deleted.
    stored: str | None


class _Table(Reply):
    id: str
    is_dealt: bool


class _Page(Reply):
    now: int
    cursor: str
    problems: list[str]
    # At home, the seatings. In a shard, the tables that are not yet settled.
    tables: list[_Table]
    balances: list[_Balance]


class _Chips(Reply):
    format: str | None
    issued: str
    house: str
    balances: list[_Balance]


@lua_call
@not_durable
async def _check_page(slot: Slot, cursor: str) -> _Page:
    """Each check sees one instant, so play can go on between pages."""


@lua_call
@not_durable
async def _read_chips(store: Store, since: int) -> _Chips:
    """The totals, and the balances that have changed since the audit began, at one instant."""


async def audit(store: Store) -> Audit:
    # SCAN may return a key twice, so everything is gathered by key.
    balances: dict[str, str | None] = {}
    seated: dict[str, bool] = {}
    problems: set[str] = set()
    began_at = 0
    async for page in _pages(store):
        began_at = began_at or page.now
        problems.update(page.problems)
        seated |= {table.id: table.is_dealt for table in page.tables}
        balances |= {balance.player: balance.stored for balance in page.balances}

    in_use = range(await shards.count_in_use(store))
    audited = [await _audit_shard(store, number, seated, problems) for number in in_use]
    chips = await _read_chips(store, began_at)
    balances |= {balance.player: balance.stored for balance in chips.balances}
    held = {player: stored for player, stored in balances.items() if stored is not None}
    found = Audit(len(held), len(seated), problems=sorted(problems), shards=audited)
    found.home_primary = await _primary_of(store)
    if chips.format is None and not held:
        found.problems.append(
            f"there is no ddz data in the namespace {store.namespace!r}; "
            "check DDZ_REDIS_URL and DDZ_NAMESPACE"
        )
    _add_up(found, held, chips.issued, chips.house)
    return found


async def _audit_shard(
    store: Store, number: int, seated: dict[str, bool], problems: set[str]
) -> ShardAudit:
    shard, live = store.shard(number), set()
    try:
        async for page in _pages(shard):
            problems.update(page.problems)
            live |= {table.id for table in page.tables}
        dealt = {id for id, is_dealt in seated.items() if is_dealt and shard_of(id) == number}
        # Most of these have ended since home was read, and so have no seating any more.
        missing = [id for id in dealt - live if not await checks.inspect_table(shard, id)]
    except Unavailable as error:
        problems.add(f"shard {number} does not answer ({error})")
        return ShardAudit()
    for table, seating in zip(missing, await seatings.read(store, missing), strict=True):
        if seating:
            problems.add(f"table {table} has a seating, but shard {number} has lost it")
    return ShardAudit(await _primary_of(shard), len(live))


async def _pages(slot: Slot) -> AsyncIterator[_Page]:
    page = None
    while page is None or page.cursor != "0":
        page = await _check_page(slot, page.cursor if page else "0")
        yield page


async def _primary_of(slot: Slot) -> str:
    return (await slot.connection()).link.address


def _add_up(found: Audit, balances: dict[str, str], issued: str, house: str) -> None:
    def chips(stored: str, what: str) -> int:
        try:
            return int(stored)
        except ValueError:
            found.problems.append(f"{what} is {stored!r}, which is no number of chips")
            return 0

    held = 0
    for player, stored in balances.items():
        balance = chips(stored, f"the balance of player {player}")
        held += balance
        if balance < 0:
            found.problems.append(f"player {player} has a balance of {balance:,}")
    found.chips_issued = chips(issued, "the count of chips issued")
    house_holds = chips(house, "the house account")
    if surplus := held + house_holds - found.chips_issued:
        found.problems.append(
            f"chips do not add up: players hold {held:,} and the house {house_holds:,}, "
            f"but {found.chips_issued:,} were issued ({surplus:+,})"
        )
