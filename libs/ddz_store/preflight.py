"""Checks that a service makes of Redis before it starts work."""

from redis import exceptions

from ddz_protocol.internal.errors import Unavailable
from ddz_store.calls import ScriptError, lua_call, not_durable
from ddz_store.condition import Replicas
from ddz_store.connection import ToldToStandAside
from ddz_store.policy import STORED_FORMAT
from ddz_store.store import Store

# What stands in the format's place while a migration is under way.
LEAVING_1, LEAVING_2, COPYING = "1 to 2", "2 to 3", "being copied"
OLDER_FORMATS = ("1", LEAVING_1, "2", LEAVING_2)
RESTORING = "being restored"


class UnusableRedis(Exception):
    """With one line that says what the operator must change."""


class AwaitsMigration(UnusableRedis):
    """A service can wait for this to pass."""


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
        if "certificate verify failed" in str(error):
            raise UnusableRedis(
                f"Redis's certificate is not accepted ({error}); DDZ_REDIS_URL must name a host "
                "that it is for and, after ?ssl_ca_certs=, the file of a private authority"
            ) from None
        raise


async def check(store: Store, replicas: Replicas) -> None:
    """Refuse a Redis that cannot do the job."""
    await check_url(store)
    await _check_format(store)
    if replicas not in ("auto", 0) and not (await store.condition()).allows_wait:
        raise UnusableRedis(
            "Redis refuses WAIT, which DDZ_REDIS_REPLICAS needs; "
            "allow the command, or set that to 0"
        )


@lua_call
@not_durable
async def _stored_format(store: Store, if_empty: int) -> str:
    """The format of the stored data. An empty store is marked as being of `if_empty`."""


async def _check_format(store: Store) -> None:
    try:
        stored = await _stored_format(store, STORED_FORMAT)
    except ToldToStandAside as told:
        raise AwaitsMigration(str(told)) from None
    except (exceptions.ResponseError, ScriptError) as error:
        raise UnusableRedis(
            f"Redis refuses ddz's scripts ({error}); DDZ_REDIS_URL must name "
            "a user who may run scripts on its keys and, in a Cluster, CLUSTER SLOTS"
        ) from None
    if problem := format_problem(stored):
        raise AwaitsMigration(problem) if stored in OLDER_FORMATS else UnusableRedis(problem)


def format_problem(stored: str) -> str | None:
    """Why no service can start on data that is marked so, and what to do."""
    if stored == str(STORED_FORMAT):
        return None
    if stored == COPYING:
        return "a copy into this Redis was cut short; run `ddz migrate --to` again"
    if stored == RESTORING:
        return "a restore into this Redis was cut short; run `ddz restore` again"
    if stored not in OLDER_FORMATS:
        return (
            f"Redis holds data of format {stored}, from a later ddz; "
            "upgrade ddz, or point DDZ_REDIS_URL at other data"
        )
    found = (
        f"Redis holds data of format {stored}, and this ddz reads format {STORED_FORMAT}"
        if stored.isdigit()
        else f"the migration of Redis's data from format {stored} was cut short"
    )
    return f"{found}; run `ddz migrate`"
