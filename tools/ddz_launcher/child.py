"""A child process with a log file, which cannot outlive us. Servers and services are both one."""

import json
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from ddz_launcher.log_file import LogFile
from ddz_launcher.start_watch import StartWatch
from ddz_runtime.errors import StartupError

READY_TIMEOUT_SECONDS = 90.0
LONGEST_START_SECONDS = 1_800.0
STOP_TIMEOUT_SECONDS = 15.0
_POLL_SECONDS = 0.05
_SLOW_START_SECONDS = 20
_SLOW_POLL_SECONDS = 1
_MAX_LINE_BYTES = 64_000
# A service adds this field to a line of its log that should also be shown at the terminal.
_FOR_OPERATOR = '"tell_operator": true'
_MOST_NOTICES = 20

# The guard leads the child's process group and reads a pipe that only we hold. However we end,
# SIGKILL included, the pipe closes and it kills the group. Unlike PR_SET_PDEATHSIG, this works on
# macOS and covers grandchildren. A group of its own also keeps the terminal's Ctrl-C from the
# child, which lets us stop things in order.
_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0")


class Cancelled(Exception):
    """The caller gave up on a start-up."""


class NotReady(StartupError):
    """A child runs, but did not become ready in time."""


class Child(ABC):
    """Can be started again after it ends, with the same command, ports and data."""

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        *,
        log_folder: Path,
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
    ) -> None:
        self.name = name
        self.log_file = log_folder / f"{name}.log"
        self._command = command
        self._environment = environment
        self._folder = folder
        self._run: _Run | None = None

    @abstractmethod
    def is_ready(self) -> bool:
        """Whether it can take work now. Returns within a second or two."""

    @property
    def pid(self) -> int:
        return self._latest_run().process.pid

    @property
    def exit_status(self) -> int | None:
        """None while it runs; negative for the signal that ended it."""
        return self._latest_run().process.poll()

    @property
    def running(self) -> bool:
        return self._run is not None and self.exit_status is None

    @property
    def needs_operator(self) -> bool:
        """Whether it ended over something that starting it again cannot fix."""
        return False

    @property
    def latest_line(self) -> str:
        return "".join(self._latest_run().last_line.copy())

    def last_line(self) -> str:
        """The last thing that it wrote before it ended."""
        self._latest_run().release()
        return self.latest_line

    def take_notices(self) -> list[str]:
        """What it has logged for the operator since the last call."""
        notices = self._latest_run().notices
        return [notices.popleft() for _ in range(len(notices))]

    def failure(self) -> StartupError:
        """What to tell the operator when it ends before it is ready."""
        return StartupError(f"{self.name} did not start: see {self.log_file}")

    def launch(self) -> None:
        """Start it, unless it is running, without waiting for it to be ready."""
        if self.running:
            return
        if self._run is not None:
            self._run.release()
        try:
            self._run = _Run(self._command, self._environment, self._folder, self.log_file)
        except OSError as error:
            raise StartupError(f"{self.name} cannot be started: {error}") from None

    def start(self) -> None:
        self.launch()
        wait_until_ready([self])

    def stop(self) -> None:
        stop_together([self])

    def kill(self) -> None:
        """End it as a crash would."""
        if self._run is not None:
            self._run.release()

    def restart(self) -> None:
        self.stop()
        self.start()

    def ask_to_stop(self) -> None:
        if self._run is not None:
            self._run.process.terminate()

    def wait_for_exit(self, timeout_seconds: float) -> None:
        if self._run is not None:
            with suppress(subprocess.TimeoutExpired):
                self._run.process.wait(timeout_seconds)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _latest_run(self) -> "_Run":
        if self._run is None:
            raise RuntimeError(f"{self.name} has not been started")
        return self._run


def wait_until_ready(
    children: Sequence[Child],
    cancelled: Callable[[], bool] = lambda: False,
    timeout_seconds: float = READY_TIMEOUT_SECONDS,
    longest_seconds: float = LONGEST_START_SECONDS,
) -> None:
    """Gives up when none that is still starting has made progress for `timeout_seconds`."""
    began_at = progressed_at = time.monotonic()
    waiting = {child: StartWatch(timeout_seconds) for child in children}
    while True:
        if cancelled():
            raise Cancelled
        for child in children:
            if not child.running:
                raise child.failure()
        waiting = {child: watch for child, watch in waiting.items() if not child.is_ready()}
        if not waiting:
            return
        now, late = time.monotonic(), next(iter(waiting))
        is_slow = now - began_at >= min(_SLOW_START_SECONDS, timeout_seconds / 4)
        if is_slow and any(w.has_progressed(c.pid, c.latest_line) for c, w in waiting.items()):
            progressed_at = now
        if now - progressed_at >= timeout_seconds or now - began_at >= longest_seconds:
            raise NotReady(
                f"{late.name} is not ready after {now - began_at:.0f} s: see {late.log_file}"
            )
        # Answering often would look like work.
        time.sleep(min(_SLOW_POLL_SECONDS, timeout_seconds / 4) if is_slow else _POLL_SECONDS)


def stop_together(children: Sequence[Child], timeout_seconds: float = STOP_TIMEOUT_SECONDS) -> None:
    """SIGTERM to all at once, then SIGKILL to whatever is left."""
    deadline = time.monotonic() + timeout_seconds
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait_for_exit(max(0.0, deadline - time.monotonic()))
        child.kill()


class _Run:
    """One life of a child: the process, its guard, and the thread that writes its log."""

    def __init__(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None,
        folder: Path | None,
        log_file: Path,
    ) -> None:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        self.last_line: deque[str] = deque(maxlen=1)
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        self._guard = subprocess.Popen(
            _GUARD,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            self.process = subprocess.Popen(
                command,
                env=environment,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                process_group=self._guard.pid,
            )
        except BaseException:
            self._guard.communicate(timeout=STOP_TIMEOUT_SECONDS)
            raise
        self._logger = threading.Thread(
            target=self._write_log, args=(self.process.stdout, log_file), daemon=True
        )
        self._logger.start()

    def release(self) -> None:
        """Kill whatever is left of the process group, and finish the log."""
        self.process.kill()
        if self._guard.returncode is None:
            self._guard.communicate(timeout=STOP_TIMEOUT_SECONDS)
        self.process.wait(STOP_TIMEOUT_SECONDS)
        self._logger.join(timeout=2)

    def _write_log(self, output: IO[bytes], log_file: Path) -> None:
        log = LogFile(log_file)
        with output:
            while chunk := output.readline(_MAX_LINE_BYTES):
                if line := chunk.decode(errors="replace").rstrip():
                    self.last_line.append(line)
                    log.write(line)
                    if _FOR_OPERATOR in line:
                        with suppress(ValueError):
                            self.notices.append(json.loads(line)["event"])
        log.close()
