"""Checks that what is in Redis makes sense. It only reads, and games go on meanwhile."""

from dataclasses import dataclass, field

from ddz_runtime.store import Store


@dataclass
class Audit:
    players: int = 0
    live_tables: int = 0
    chips_issued: int = 0
    problems: list[str] = field(default_factory=list)


async def audit(store: Store) -> Audit:
    check_page = store.script("ddz_runtime", "audit_keys")
    # SCAN may return a key twice, so everything is gathered by key.
    balances: dict[str, str] = {}
    tables: set[str] = set()
    problems: set[str] = set()
    began_at, cursor = None, "0"
    while began_at is None or cursor != "0":
        now, cursor, page_problems, page_tables, pairs = await check_page(cursor)
        began_at = began_at or now
        problems.update(page_problems)
        tables.update(page_tables)
        balances.update(zip(pairs[::2], pairs[1::2], strict=True))

    stored_format, issued, house, pairs = await store.script("ddz_runtime", "audit_chips")(began_at)
    balances.update(zip(pairs[::2], pairs[1::2], strict=True))
    balances = {player: held for player, held in balances.items() if held != "deleted"}
    found = Audit(len(balances), len(tables), problems=sorted(problems))
    if stored_format is None and not balances:
        found.problems.append(
            f"there is no ddz data in the namespace {store.namespace!r}; "
            "check DDZ_REDIS_URL and DDZ_NAMESPACE"
        )
    _add_up(found, balances, issued, house)
    return found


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
