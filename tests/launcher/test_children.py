import errno
import sys

import psutil
import pytest

from ddz_launcher.child import Child, stop_together, wait_until_ready
from ddz_launcher.log_file import LogFile
from ddz_launcher.supervisor import HEALTHY_SECONDS, Supervisor
from ddz_runtime.errors import StartupError
from tests.harness.ddz_command import is_alive, wait_for

STAY = "import signal; print('ready', flush=True); signal.pause()"


class Script(Child):
    def __init__(self, folder, code):
        super().__init__("script", [sys.executable, "-c", code], log_folder=folder)

    def is_ready(self):
        return self.log_file.exists() and "ready" in self.log_file.read_text()


def test_a_child_that_ends_early_points_to_its_log(tmp_path):
    with pytest.raises(StartupError, match=r"script did not start: see .*script\.log"):
        Script(tmp_path, "pass").start()


def test_a_warning_about_a_proxy_is_handed_on_once_for_the_terminal(tmp_path):
    code = """
from ddz_runtime.http.peers import client_host
from ddz_runtime.process.logs import configure_logs, log
configure_logs("gateway", "info")
log.warning("only for the log", name='"tell_operator": true')
client_host("10.0.0.7", "203.0.113.1", "")
"""
    with Script(tmp_path, code + STAY) as child:
        [notice] = child.take_notices()
        assert notice.startswith("10.0.0.7 seems to be a proxy")
        assert child.take_notices() == []


def test_a_child_that_is_never_ready_is_given_up_on(tmp_path):
    child = Script(tmp_path, "import signal; signal.pause()")
    child.launch()
    with pytest.raises(StartupError, match="not ready"):
        wait_until_ready([child], timeout_seconds=0)
    child.kill()


SLOW_STARTS = {
    "working": "while time.time() < end: pass",
    "logging": "for word in string.ascii_letters[:20]: print(word, flush=True); time.sleep(0.2)",
}


@pytest.mark.long
@pytest.mark.parametrize("doing", SLOW_STARTS)
def test_a_slow_start_is_waited_for_while_it_makes_progress(tmp_path, doing):
    code = f"import string, time; end = time.time() + 4\n{SLOW_STARTS[doing]}\n{STAY}"
    child = Script(tmp_path, code)
    child.launch()
    wait_until_ready([child], timeout_seconds=2)
    child.kill()


def test_saying_the_same_thing_again_is_no_progress(tmp_path):
    code = "import time\nwhile True: print(time.time(), 'away', flush=True); time.sleep(0.1)"
    child = Script(tmp_path, code)
    child.launch()
    with pytest.raises(StartupError, match="not ready"):
        wait_until_ready([child], timeout_seconds=0.5)
    child.kill()


def test_a_child_that_ignores_sigterm_is_killed_with_its_own_children(tmp_path):
    code = (
        "import signal, subprocess; signal.signal(signal.SIGTERM, signal.SIG_IGN);"
        f"subprocess.Popen(['sleep', '600']); {STAY}"
    )
    with Script(tmp_path, code) as child:
        [grandchild] = psutil.Process(child.pid).children()
        stop_together([child], timeout_seconds=0.1)
        assert child.exit_status == -9
        wait_for(lambda: not is_alive(grandchild), "the grandchild to end")


def test_a_full_disk_is_told_of_in_one_line(tmp_path, capsys, monkeypatch):
    def fail(_self):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(LogFile, "flush", fail)
    for name in ("gateway", "table"):
        log = LogFile(tmp_path / f"{name}.log")
        log.write("one")
        log.write("two")
        log.close()
    [line] = capsys.readouterr().err.splitlines()
    assert "No space left on device" in line


def test_a_log_keeps_only_its_latest_part(tmp_path, monkeypatch):
    monkeypatch.setattr("ddz_launcher.log_file.MAX_LOG_BYTES", 1000)
    child = Script(tmp_path, "for number in range(2000): print(f'{number}%')")
    child.launch()
    child.wait_for_exit(60)
    assert child.last_line() == "1999%"
    assert child.log_file.read_text().endswith("1999%\n")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2000


class FakeChild:
    exit_status = None
    needs_operator = False

    def launch(self):
        self.exit_status = None

    def failure(self):
        return StartupError("fix the rooms file")


def test_restarts_slow_down_until_the_child_stays_up():
    now, child = 0, FakeChild()
    supervisor = Supervisor([child], clock=lambda: now)
    delays = []
    for lifetime in [1] * 8 + [HEALTHY_SECONDS, 1]:
        now += lifetime
        child.exit_status = 1
        [restart] = supervisor.check()
        assert (child.exit_status is None) == (restart.delay_seconds == 0)
        now += restart.delay_seconds
        assert supervisor.check() == []
        assert child.exit_status is None
        delays.append(restart.delay_seconds)
    assert delays == [0, 0.5, 1, 2, 4, 8, 15, 15, 0, 0.5]


def test_a_child_that_needs_the_operator_is_not_restarted():
    child = FakeChild()
    child.exit_status, child.needs_operator = 78, True
    with pytest.raises(StartupError, match="fix the rooms file"):
        Supervisor([child]).check()
