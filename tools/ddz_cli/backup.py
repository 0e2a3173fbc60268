"""`ddz backup`: writes Redis and the database to one file, while people play."""

import time
from pathlib import Path
from typing import Annotated

import typer

from ddz_backup.file import require_unused
from ddz_backup.saving import require_all_data, save
from ddz_backup.stores import Stores
from ddz_cli.stored_data import (
    DEFAULT_DATA_DIR,
    DataDir,
    running_redis,
    say,
    show_progress,
    with_stores,
)
from ddz_launcher.daily_backups import DailyBackups
from ddz_launcher.stop_signals import StopSignals
from ddz_runtime.config.settings import load_settings


def backup(
    file: Annotated[Path, typer.Argument(help="A new file, which only you will be able to read.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    without_database: Annotated[
        bool, typer.Option("--without-database", help="Save only Redis: no ratings or old games.")
    ] = False,
    daily: Annotated[
        bool,
        typer.Option("--daily", help="FILE is a folder: keep running, and add one to it each day."),
    ] = False,
) -> None:
    """Save accounts, chips, games and ratings to one file. Play goes on."""
    if daily:
        options = ["--data-dir", str(data_dir), *["--without-database"] * without_database]
        _back_up_daily(DailyBackups(load_settings(), file, file, options))
        return
    require_unused(file)
    progress = show_progress()

    async def check_and_save(stores: Stores) -> None:
        if without_database:
            stores = Stores(stores.redis, None)
        await require_all_data(stores, without_database)
        await save(stores, file, progress)

    with running_redis(data_dir, "backup"):
        with_stores(data_dir, check_and_save)
    say(f"Saved {file} ({file.stat().st_size / 1e3:,.1f} kB)")


def _back_up_daily(backups: DailyBackups) -> None:
    stop = StopSignals()
    with backups:
        while not stop.received():
            if news := backups.check():
                say(news)
            time.sleep(1)
