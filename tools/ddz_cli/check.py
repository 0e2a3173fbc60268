"""`ddz check`: audits Redis and the database, and says what is wrong and what to do."""

from functools import partial
from typing import Annotated

import typer

from ddz_backup.checking import find_problem
from ddz_backup.stores import DatabaseFailure, Stores
from ddz_cli.stored_data import DEFAULT_DATA_DIR, DataDir, running_redis, with_stores
from ddz_history.migrations import LaterSchema
from ddz_runtime.config.settings import load_settings
from ddz_store import Store, safety
from ddz_store.audit import Audit, audit
from ddz_store.home.history import holdings
from ddz_store.migration.migrate import stored_format
from ddz_store.preflight import format_problem

_MAX_SHOWN = 100


def check(
    data_dir: DataDir = DEFAULT_DATA_DIR,
    accept_lost_games: Annotated[
        bool,
        typer.Option(
            "--accept-lost-games", help="Stop reporting the games that the database lacks now."
        ),
    ] = False,
) -> None:
    """Audit the stored data: chips add up, the database agrees, and Redis is safe."""
    with running_redis(data_dir, "check"):
        found = with_stores(data_dir, partial(_look, accept_lost_games=accept_lost_games))
    for problem in found.problems[:_MAX_SHOWN]:
        print(problem)
    verdict = f"problems found: {len(found.problems):,}" if found.problems else "all is well"
    if found.home_primary:
        print(f"home is on {found.home_primary}")
        for number, shard in enumerate(found.shards):
            if shard.primary:
                tables = f"{shard.live_tables:,} live tables"
                print(f"shard {number} is on {shard.primary}, with {tables}")
        verdict = (
            f"players: {found.players:,}, live tables: {found.live_tables:,}, "
            f"chips issued: {found.chips_issued:,}; {verdict}"
        )
    print(verdict)
    if found.problems:
        raise typer.Exit(1)


async def _look(stores: Stores, accept_lost_games: bool) -> Audit:
    stored = await stored_format(stores.redis)
    if problem := stored and format_problem(stored):
        return Audit(problems=[problem])  # The audit knows only the present format.
    if accept_lost_games and await holdings.read_database(stores.redis):
        await holdings.accept_lost_games(stores.redis)
    found = await audit(stores.redis)
    # These come first, since a long list is cut short.
    first = [*await _problems_of_redis(stores.redis, found), await _problem_of_database(stores)]
    found.problems[:0] = dict.fromkeys(filter(None, first))
    return found


async def _problems_of_redis(store: Store, found: Audit) -> list[str | None]:
    answering = [store.shard(number) for number, one in enumerate(found.shards) if one.primary]
    fullness = [await safety.describe_fullness(slot) for slot in (store, *answering)]
    if load_settings().redis_may_lose_data:
        return fullness
    return [*await safety.list_risks(store, len(found.shards)), *fullness]


async def _problem_of_database(stores: Stores) -> str | None:
    if stores.database:
        try:
            return await find_problem(stores.redis, stores.database)
        except (DatabaseFailure, LaterSchema) as failure:
            return str(failure)
    if await holdings.read_database(stores.redis) is None:
        return None
    if load_settings().redis_url:
        print("the database was not checked; set DDZ_DATABASE_URL as the services have it")
        return None
    return (
        "Redis has stored games in a database, but the data folder has none; "
        "set DDZ_DATABASE_URL as `ddz up` has it, or put both stores back with `ddz restore`"
    )
