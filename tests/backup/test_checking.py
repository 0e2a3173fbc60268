"""What `ddz check` finds beyond the audit of Redis's keys."""

import pytest

from ddz_backup.checking import find_problem
from ddz_history.copying import replacing
from ddz_history.migrations import migrate
from ddz_launcher.servers.redis import PrivateRedis
from ddz_store.home.history import holdings
from ddz_store.preflight import LEAVING_2, RESTORING
from tests.harness.ddz_command import run_ddz
from tests.harness.servers import installed_binaries
from tests.history.records import bare_record


async def problem_of(club):
    return await find_problem(club.store, club.history.database)


async def test_games_that_wait_for_the_archive_are_not_missed(club):
    assert await problem_of(club) is None
    await club.play(club.players, bare_record())
    assert await problem_of(club) is None


async def test_a_lost_database_is_reported_even_after_the_archive_has_gone_on(club):
    club.probe.stored("game", dropped := club.probe.archived()[0]).delete()
    club.probe.redis.zrem(f"{club.store.namespace}:archived", dropped)
    async with replacing(club.history.database, None):
        pass
    assert "is empty" in await problem_of(club)
    await migrate(club.history.database)
    assert "not the one" in await problem_of(club)

    club.probe.stored("archive")["read_at"] = 0
    await club.catch_up()
    assert "lacks games of 3 players" in await problem_of(club)
    await holdings.accept_lost_games(club.store)
    assert await problem_of(club) is None


async def test_the_command_fails_on_a_database_that_lacks_the_games(servers, club, tmp_path):
    settings = {"DDZ_REDIS_URL": servers.redis_url, "DDZ_NAMESPACE": club.store.namespace}
    done = run_ddz(tmp_path, "check", DDZ_DATABASE_URL=f"sqlite:///{tmp_path}/new.db", **settings)
    assert (done.returncode, "`ddz restore`" in done.stdout) == (1, True)


async def test_the_verdict_says_when_the_database_was_not_checked(servers, club, tmp_path):
    settings = {"DDZ_REDIS_URL": servers.redis_url, "DDZ_NAMESPACE": club.store.namespace}
    verdict = run_ddz(tmp_path, "check", **settings).stdout.splitlines()[-1]
    assert "in Redis, but the database was not checked" in verdict


async def test_a_database_that_has_gone_back_or_is_not_migrated_is_reported(club):
    club.probe.stored("archive").add("batches", 1)
    assert "has gone back" in await problem_of(club)
    async with replacing(club.history.database, "1"):
        pass
    assert "run `ddz migrate`" in await problem_of(club)


@pytest.mark.parametrize(
    ("marker", "advice"), [(LEAVING_2, "`ddz migrate`"), (RESTORING, "`ddz restore` again")]
)
async def test_half_a_migration_or_restore_fails(servers, club, tmp_path, marker, advice):
    club.probe.stored("format").replace_with_text(marker)
    settings = {"DDZ_REDIS_URL": servers.redis_url, "DDZ_NAMESPACE": club.store.namespace}
    done = run_ddz(tmp_path, "check", **settings)
    assert (done.returncode, advice in done.stdout) == (1, True)


async def test_an_unsafe_and_full_redis_fails(new_club, tmp_path):
    with PrivateRedis(installed_binaries(), tmp_path) as redis:
        await (club := new_club(redis_url=redis.url)).fill()
        club.probe.redis.config_set("appendfsync", "no")
        club.probe.redis.config_set("maxmemory", 1)
        done = run_ddz(
            tmp_path, "check", DDZ_REDIS_URL=redis.url, DDZ_NAMESPACE=club.store.namespace
        )
    assert done.returncode == 1
    assert "set appendonly yes and appendfsync always" in done.stdout
    assert "raise its maxmemory" in done.stdout
