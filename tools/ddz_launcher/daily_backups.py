"""One backup for each day that ddz runs, by UTC. Each is taken by a `ddz backup` of its own."""

import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from ddz_launcher.child import Child
from ddz_launcher.service_process import DDZ, environment_of
from ddz_runtime.config.settings import Settings
from ddz_runtime.errors import StartupError

RETRY_SECONDS = 600
_LONGEST_SECONDS = 6 * 3600


class _BackupProcess(Child):
    def is_ready(self) -> bool:
        return True


class DailyBackups:
    def __init__(
        self,
        settings: Settings,
        folder: Path,
        log_folder: Path,
        options: Sequence[str] = (),
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._settings = settings
        self._folder = folder.absolute()
        self._log_folder = log_folder
        self._options = options
        self._clock = clock
        self._name = f"{settings.namespace}-daily"
        self._running: tuple[_BackupProcess, Path] | None = None
        self._tried_at = float("-inf")

    def check(self) -> str | None:
        """Call often. Returns what there is to tell, when a backup has ended or cannot begin."""
        try:
            if self._running:
                return self._finish(*self._running)
            self._begin_if_due()
        except (OSError, StartupError) as error:
            return f"The daily backup failed, and is tried again in 10 minutes: {error}"
        return None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._running:
            self._running[0].stop()

    def _begin_if_due(self) -> None:
        now = self._clock()
        if not self._settings.keep_backups or abs(now - self._tried_at) < RETRY_SECONDS:
            return
        self._tried_at = now
        file = self._folder / f"{self._name}-{time.strftime('%Y-%m-%d', time.gmtime(now))}.backup"
        if file.exists():
            return
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for left_by_a_crash in self._folder.glob(f"{self._name}-*.unfinished"):
            left_by_a_crash.unlink()
        # A full disk would stop the games too.
        sizes = [kept.stat().st_size for kept in self._kept()]
        if shutil.disk_usage(self._folder).free < 2 * max(sizes, default=0):
            raise StartupError(
                f"the disk of {self._folder} is nearly full; free some space, or delete old backups"
            )
        process = _BackupProcess(
            "backup",
            [*DDZ, "backup", file, *self._options],
            log_folder=self._log_folder,
            environment=environment_of(self._settings),
        )
        process.launch()
        self._running = process, file

    def _finish(self, process: _BackupProcess, file: Path) -> str | None:
        if process.running and self._clock() - self._tried_at < _LONGEST_SECONDS:
            return None
        self._running = None
        last_line = process.last_line()
        if process.exit_status != 0:
            raise StartupError(f"{last_line} (see {process.log_file})")
        # Today's stays even if a wrong clock has dated others later.
        others = [kept for kept in self._kept() if kept != file]
        for old in others[: max(0, len(others) + 1 - self._settings.keep_backups)]:
            old.unlink()
        return f"Today's backup is {file}"

    def _kept(self) -> list[Path]:
        """The oldest first."""
        return sorted(self._folder.glob(f"{self._name}-????-??-??.backup"))
