"""`ddz check`: audits a live Redis, and says what is wrong."""

import asyncio
from pathlib import Path

from ddz_cli.servers.redis import private_url
from ddz_runtime.audit import Audit, audit
from ddz_runtime.errors import StartupError, Unavailable
from ddz_runtime.logs import configure_logs
from ddz_runtime.settings import load_settings
from ddz_runtime.store import Store, connect_redis

_MAX_SHOWN = 100


def run_check(data_dir: Path) -> bool:
    """Whether all is well."""
    settings = load_settings()
    configure_logs("check", "error")
    url = settings.redis_url.get_secret_value() if settings.redis_url else private_url(data_dir)
    if url is None:
        raise StartupError(
            f"no Redis to check: set DDZ_REDIS_URL, or give the --data-dir of a running `ddz up` "
            f"({data_dir} is none)"
        )
    found = asyncio.run(_audit(url, settings.namespace))
    for problem in found.problems[:_MAX_SHOWN]:
        print(problem)
    verdict = f"problems found: {len(found.problems):,}" if found.problems else "all is well"
    print(
        f"players: {found.players:,}, live tables: {found.live_tables:,}, "
        f"chips issued: {found.chips_issued:,}; {verdict}"
    )
    return not found.problems


async def _audit(url: str, namespace: str) -> Audit:
    async with connect_redis(url) as redis:
        try:
            return await audit(Store(redis, namespace))
        except Unavailable as error:
            raise StartupError(
                f"Redis does not answer ({error}); start it, or correct DDZ_REDIS_URL"
            ) from None
