"""What format 3 makes of format 2's data, in steps. Each step is a module of this folder.

A step changes a store in place, while no service runs. The migration may be killed between any two
commands and then starts again at the first step. So a step must leave alone what it has already
converted, and must write the new form of a thing before it deletes the old.
"""

from collections.abc import Awaitable, Callable

from ddz_store.migration.to_format_3 import (
    corrections,
    friends_tables,
    names,
    players,
    records,
    seatings,
    tables,
    usernames,
)
from ddz_store.store import Store

# In the order in which they run.
STEPS: list[Callable[[Store], Awaitable[None]]] = [
    corrections.convert,
    friends_tables.convert,
    players.convert,
    seatings.convert,
    records.convert,
    usernames.convert,
    names.convert,
    tables.convert,
]
