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
_FOLDER_LACKS_DATABASE = (
    "Redis has stored games in a database, but the data folder has none; "
    "set DDZ_DATABASE_URL as `ddz up` has it, or put both stores back with `ddz restore`"
)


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
        look = partial(_look, accept_lost_games=accept_lost_games)
        found, has_missed_database = with_stores(data_dir, look)
    for problem in found.problems[:_MAX_SHOWN]:
        print(problem)
    verdict = f"problems found: {len(found.problems):,}" if found.problems else "all is well"
    if has_missed_database:
        verdict += (
            " in Redis, but the database was not checked: "
            "set DDZ_DATABASE_URL as the services have it"
        )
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


async def _look(stores: Stores, accept_lost_games: bool) -> tuple[Audit, bool]:
    """With whether the services use a database that this command has not been given."""
    stored = await stored_format(stores.redis)
    if problem := stored and format_problem(stored):
        return Audit(problems=[problem]), False  # The audit knows only the present format.
    if accept_lost_games and await holdings.read_database(stores.redis):
        await holdings.accept_lost_games(stores.redis)
    found = await audit(stores.redis)
    lacks_database = not stores.database and await holdings.read_database(stores.redis) is not None
    # These come first, since a long list is cut short.
    first = [*await _problems_of_redis(stores.redis, found), await _problem_of_database(stores)]
    is_data_folder = not load_settings().redis_url
    if lacks_database and is_data_folder:
        first.append(_FOLDER_LACKS_DATABASE)
    found.problems[:0] = dict.fromkeys(filter(None, first))
    return found, lacks_database and not is_data_folder


async def _problems_of_redis(store: Store, found: Audit) -> list[str | None]:
    answering = [store.shard(number) for number, one in enumerate(found.shards) if one.primary]
    fullness = [await safety.describe_fullness(slot) for slot in (store, *answering)]
    if load_settings().redis_may_lose_data:
        return fullness
    return [*await safety.list_risks(store, len(found.shards)), *fullness]


async def _problem_of_database(stores: Stores) -> str | None:
    try:
        return await find_problem(stores.redis, stores.database) if stores.database else None
    except (DatabaseFailure, LaterSchema) as failure:
        return str(failure)
