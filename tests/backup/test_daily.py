import shutil
from types import SimpleNamespace

import pytest

from ddz_launcher import daily_backups
from ddz_launcher.daily_backups import RETRY_SECONDS, DailyBackups
from ddz_runtime.config.settings import Settings
from tests.harness.ddz_command import wait_for
from tests.harness.fake_programs import write_program

DAY = 86_400


@pytest.fixture
def daily(tmp_path, monkeypatch):
    """With a stand-in for `ddz backup`, which fails while a file named `broken` exists."""
    script = f'[ ! -e {tmp_path}/broken ] && echo saved >"$2" || {{ echo Redis is away; exit 1; }}'
    write_program(tmp_path / "ddz", script)
    monkeypatch.setattr(daily_backups, "DDZ", [tmp_path / "ddz"])

    def at(seconds, **settings):
        time = SimpleNamespace(now=seconds)
        folder = tmp_path / "backups"
        return time, DailyBackups(Settings(**settings), folder, tmp_path, clock=lambda: time.now)

    return at


def kept(tmp_path):
    return sorted(file.name for file in tmp_path.glob("backups/*"))


def test_one_is_taken_each_day_and_seven_are_kept(daily, tmp_path):
    time, backups = daily(0)
    wait_for(backups.check, "the first backup")
    (tmp_path / "backups/ddz-before-migration-1.backup").touch()
    (tmp_path / "backups/ddz-daily-1970-01-01.backup.x.unfinished").touch()
    for _ in range(8):
        time.now += DAY / 2
        assert (backups.check(), backups.check()) == (None, None)
        time.now += DAY / 2
        assert "Today's backup is" in wait_for(backups.check, "the day's backup")
    dailies = [f"ddz-daily-1970-01-0{day}.backup" for day in range(3, 10)]
    assert kept(tmp_path) == ["ddz-before-migration-1.backup", *dailies]


def test_zero_takes_none(daily, tmp_path):
    _, backups = daily(0, keep_backups=0)
    assert backups.check() is None
    assert not (tmp_path / "backups").exists()


def test_a_failure_is_told_deletes_nothing_and_is_tried_again(daily, tmp_path):
    time, backups = daily(0, keep_backups=1)
    wait_for(backups.check, "the first backup")
    (tmp_path / "broken").touch()
    time.now += DAY
    assert "Redis is away" in wait_for(backups.check, "the failure")
    assert kept(tmp_path) == ["ddz-daily-1970-01-01.backup"]
    (tmp_path / "broken").unlink()
    time.now += RETRY_SECONDS
    wait_for(backups.check, "the second try")
    assert kept(tmp_path) == ["ddz-daily-1970-01-02.backup"]


def test_backups_do_not_fill_the_disk_that_the_games_need(daily, monkeypatch):
    time, backups = daily(0)
    wait_for(backups.check, "the first backup")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    time.now += DAY
    assert "nearly full" in backups.check()
