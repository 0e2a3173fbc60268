"""`ddz up` as a person runs it, and what that person does with it."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil

PROJECT = Path(__file__).parents[2]
DDZ = (sys.executable, "-m", "ddz_cli")
PATIENCE_SECONDS = 60


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def is_alive(process):
    # An orphan stays a zombie where the first process of a container reaps nobody.
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def run_ddz(folder, *arguments, **environment):
    """Runs a command that is expected to end by itself."""
    return subprocess.run(
        [*DDZ, *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


class Up:
    def __init__(self, folder, *options, ddz=DDZ, console=False, **environment):
        options += () if console else ("--no-console",)
        self.folder = folder
        self._output_file = folder / "output.txt"
        with self._output_file.open("w") as output:
            self.process = subprocess.Popen(
                [*ddz, "up", "--port", "0", *options],
                cwd=folder,
                env=os.environ | environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait(PATIENCE_SECONDS)
        print(self.output)  # pytest shows it when the test fails

    @property
    def output(self):
        return self._output_file.read_text()

    def wait_for_output(self, pattern):
        def search():
            ended = self.process.poll() is not None
            found = re.search(pattern, self.output)
            assert found or not ended, f"ddz up ended without saying {pattern!r}"
            return found

        return wait_for(search, pattern)

    def wait_until_ready(self):
        return self.wait_for_output(r"Ready at (\S+) ")[1]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def running(self, word):
        """Its children whose command line has `word` in an argument's last part."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if any(Path(part).name.startswith(word) for part in child.cmdline()):
                    found.append(child)
        return found

    def end_with(self, signal_number):
        """Returns its exit status, once all that it had started is gone too."""
        started = self.descendants()
        self.process.send_signal(signal_number)
        status = self.process.wait(PATIENCE_SECONDS)
        wait_for(lambda: not any(map(is_alive, started)), "its processes to end")
        return status


def request(method, url, **options):
    return httpx.request(method, url, trust_env=False, **options).raise_for_status().json()


def play_a_game(url, python=sys.executable):
    with ExitStack() as started:
        bots = []
        for _ in range(3):
            command = [python, PROJECT / "examples/bot.py", url]
            bots.append(started.enter_context(subprocess.Popen(command)))
            started.callback(bots[-1].kill)
        assert [bot.wait(PATIENCE_SECONDS) for bot in bots] == [0, 0, 0]
