"""Tells a slow start, as on a busy machine or with much data to load, from one that is stuck."""

import re
from contextlib import suppress

import psutil

# Of one core. Waiting for a server that is away takes less.
_WORKING_SHARE = 0.03


class StartWatch:
    def __init__(self, patience_seconds: float) -> None:
        self._enough_cpu_seconds = _WORKING_SHARE * patience_seconds
        self._cpu_seconds = 0.0
        self._lines: set[str] = set()

    def has_progressed(self, pid: int, latest_line: str) -> bool:
        """Whether it has done some work or logged something new, since this last said so."""
        line, cpu_seconds = re.sub(r"\d+", "", latest_line), _cpu_seconds_of(pid)
        if line in self._lines and cpu_seconds - self._cpu_seconds <= self._enough_cpu_seconds:
            return False
        self._lines.add(line)
        self._cpu_seconds = cpu_seconds
        return True


def _cpu_seconds_of(pid: int) -> float:
    """With that of its children, both running and ended."""
    total = 0.0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for one in (process, *process.children(recursive=True)):
            total += sum(one.cpu_times()[:4])
    return total
