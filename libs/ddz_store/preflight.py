"""Checks that a service makes of Redis before it starts work."""

from contextlib import suppress

from redis import exceptions

from ddz_protocol.internal.errors import Unavailable
from ddz_store.calls import ScriptError, lua_call, not_durable
from ddz_store.connection import Connection
from ddz_store.health import read_info
from ddz_store.store import Store

STORED_FORMAT = 3
# What stands in the format's place while a migration is under way.
LEAVING_1, LEAVING_2, COPYING = "1 to 2", "2 to 3", "being copied"
OLDER_FORMATS = ("1", LEAVING_1, "2", LEAVING_2)

# Each of Redis's settings that the promise rests on: the value it needs, and what is at risk.
_SAFE_CONFIG = {
    "maxmemory-policy": ("noeviction", "when full, it may delete accounts and games"),
    "appendonly": ("yes", "a crash loses all that came after its last snapshot"),
    "appendfsync": ("always", "a crash can lose moves that were answered"),
}


class UnusableRedis(Exception):
    """With one line that says what the operator must change."""


async def check_url(store: Store) -> None:
    """Refuse a URL that no wait will mend. Raises `Unavailable` if nothing answers there."""
    try:
        await store.servers.named.ask("ECHO", "ddz")
    except exceptions.ResponseError as error:
        if "DB index" in str(error) or "SELECT" in str(error):
            raise UnusableRedis(
                f"Redis has no such database ({error}); correct the number that ends DDZ_REDIS_URL"
            ) from None
    except Unavailable as error:
        if isinstance(error.__cause__, exceptions.AuthenticationError):
            raise UnusableRedis(
                "Redis does not accept the user and password in DDZ_REDIS_URL; "
                "correct them, as in redis://user:password@host:port"
            ) from None
        if isinstance(error.__cause__, exceptions.InvalidResponse):
            raise UnusableRedis(
                "what answers at DDZ_REDIS_URL is not Redis; correct its host and port, "
                "or use rediss:// for TLS"
            ) from None
        raise


async def check(store: Store) -> list[str]:
    """Refuse a Redis that cannot do the job, and return warnings of how it may lose data."""
    await check_url(store)
    connection = await store.connection()
    info = await read_info(connection)
    await _check_format(store)
    await _check_waiting(connection)
    # Many hosted servers forbid CONFIG. INFO gives two of the three settings.
    config = {
        "maxmemory-policy": info.get("maxmemory_policy"),
        "appendonly": {"0": "no", "1": "yes"}.get(info.get("aof_enabled", "")),
    }
    with suppress(exceptions.ResponseError):
        for name in _SAFE_CONFIG:
            if reply := await connection.ask("CONFIG", "GET", name):
                config[name] = reply[1]
    return [
        f"Redis has {name} {value}: {risk}; set {name} {safe}"
        for name, (safe, risk) in _SAFE_CONFIG.items()
        if (value := config.get(name)) and value != safe
    ]


@lua_call
@not_durable
async def _stored_format(store: Store, if_empty: int) -> str:
    """The format of the stored data. An empty store is marked as being of `if_empty`."""


async def _check_format(store: Store) -> None:
    try:
        stored = await _stored_format(store, STORED_FORMAT)
    except (exceptions.ResponseError, ScriptError) as error:
        raise UnusableRedis(
            f"Redis refuses ddz's scripts ({error}); DDZ_REDIS_URL must name "
            "a user who may run scripts on its keys and, in a Cluster, CLUSTER SLOTS"
        ) from None
    if stored in OLDER_FORMATS:
        raise UnusableRedis(
            f"Redis holds data of format {stored}, and this ddz reads format {STORED_FORMAT}; "
            "stop every service and run `ddz migrate`"
        )
    if stored == COPYING:
        raise UnusableRedis("a copy into this Redis was cut short; run `ddz migrate --to` again")
    if stored != str(STORED_FORMAT):
        raise UnusableRedis(
            f"Redis holds data of format {stored}, and this ddz reads format {STORED_FORMAT}; "
            "upgrade ddz, or point DDZ_REDIS_URL at other data"
        )


async def _check_waiting(connection: Connection) -> None:
    try:
        if connection.replicas:
            await connection.ask("WAIT", 0, 1)
    except exceptions.ResponseError as error:
        raise UnusableRedis(
            f"Redis refuses WAIT ({error}), which DDZ_REDIS_REPLICAS needs; "
            "allow the command, or set that to 0"
        ) from None
