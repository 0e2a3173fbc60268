"""`ddz backup`, `restore`, `migrate` and `check` as commands, and the backups that come unasked."""

import asyncio
import json
import os
import re
import shlex
import stat
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import yaml

from ddz_backup.file import reading
from ddz_history import migrations
from ddz_history.copying import replacing
from ddz_launcher.data_folder import database_file, locked
from ddz_launcher.servers.redis import PrivateRedis
from tests.backup.club import Club
from tests.cli.test_up import refusal
from tests.harness.ddz_command import DDZ, PROJECT, Up, run_ddz, wait_for
from tests.harness.probe import Probe
from tests.harness.servers import installed_binaries

FORMAT_2 = json.loads((Path(__file__).parents[1] / "formats/format-2.json").read_text("utf-8"))


@asynccontextmanager
async def opened(folder):
    with PrivateRedis(installed_binaries(), folder) as redis:
        async with Club(redis.url, f"sqlite:///{database_file(folder, 'ddz')}", "ddz") as club:
            yield club


async def ddz(folder, *arguments):
    done = await asyncio.to_thread(run_ddz, folder, *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def test_a_folder_is_backed_up_and_restored_to_a_new_private_one(tmp_path):
    async with opened(tmp_path / ".ddz") as club:
        await club.fill()
        before = await club.everything()
    assert "Saving the database" in await ddz(tmp_path, "backup", "club.backup")
    new = tmp_path / "Lin's 数据 [1] 100%?"
    assert "Restoring Redis" in await ddz(tmp_path, "restore", "club.backup", "--data-dir", new)
    assert not [path for path in (new, *new.rglob("*")) if stat.S_IMODE(path.stat().st_mode) & 0o77]
    assert "all is well" in await ddz(tmp_path, "check", "--data-dir", new)
    async with opened(new) as club:
        assert await club.everything() == before


@pytest.mark.long
async def test_a_folder_whose_stores_no_longer_open_is_restored_once_it_is_free(tmp_path):
    async with opened(folder := tmp_path / ".ddz") as club:
        await club.fill()
        before = await club.everything()
    await ddz(tmp_path, "backup", "club.backup")
    for file in (database_file(folder, "ddz"), *folder.glob("redis/**/*.aof")):
        file.write_text("rubbish\n" * 1000)
    with locked(folder):
        assert "in use" in refusal(run_ddz(tmp_path, "restore", "club.backup", "--replace"))
    assert "--replace" in refusal(run_ddz(tmp_path, "restore", "club.backup"))
    await ddz(tmp_path, "restore", "club.backup", "--replace")
    async with opened(folder) as club:
        assert await club.everything() == before


@pytest.mark.long
async def test_the_way_back_that_a_migration_prints_gives_the_old_data_again(tmp_path):
    async with opened(folder := tmp_path / "Lin's data") as club:
        club.probe.load({name: one for name, one in FORMAT_2["keys"].items() if name[0] != "{"})
        club.probe.stored("seatings").delete()
        for table in club.probe.ids("seating"):
            club.probe.seating(table).delete()
        async with replacing(club.history.database, "1"):
            before = club.keys()
    assert run_ddz(tmp_path, "check", "--data-dir", folder).returncode == 1
    said = await ddz(tmp_path, "migrate", "--data-dir", folder)
    async with opened(folder) as club:
        assert club.keys() != before
        assert await migrations.read_revision(club.history.database) == migrations.revisions()[0]

    way_back = shlex.split(re.search(r"^  ddz (.*)", said, re.MULTILINE)[1])
    assert "earlier release's format" in await ddz("/", *way_back)
    async with opened(folder) as club:
        assert club.keys() == before
        assert await migrations.read_revision(club.history.database) == "1"


def test_ddz_up_backs_up_before_it_migrates_and_says_how_to_go_back(tmp_path, shared_servers):
    probe = Probe.at(shared_servers["DDZ_REDIS_URL"], shared_servers["DDZ_NAMESPACE"])
    probe.load(FORMAT_2["keys"])
    with Up(tmp_path, **shared_servers) as up:
        up.wait_for_output("ddz restore|Ready at")
    [file] = tmp_path.glob(".ddz/backups/*-before-migration-*.backup")
    assert f"ddz restore {file} --replace" in up.output
    with reading(file) as backup:
        assert backup.header.redis_format == "2"


@pytest.mark.long
async def test_compose_takes_a_daily_backup(servers, club, tmp_path):
    service = yaml.safe_load((PROJECT / "deploy/compose.yaml").read_text())["services"]["backup"]
    assert "profiles" not in service, "it would run only when asked for"
    [volume] = service["volumes"]
    command = [tmp_path if volume.endswith(f":{one}") else one for one in service["command"]]
    settings = {
        "DDZ_REDIS_URL": servers.redis_url,
        "DDZ_DATABASE_URL": club.url,
        "DDZ_NAMESPACE": club.store.namespace,
    }
    daily = await asyncio.create_subprocess_exec(
        *DDZ, *command, cwd=tmp_path, env=os.environ | settings
    )
    try:
        wait_for(lambda: list(tmp_path.glob("*-daily-*.backup")), "the day's backup")
    finally:
        daily.terminate()
    assert await daily.wait() == 0
