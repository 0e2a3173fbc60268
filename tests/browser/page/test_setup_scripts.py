"""How Chromium is got, on a machine whose installers are fakes."""

from types import SimpleNamespace

import pytest

from tests.browser.chromium import VARIABLE, find_chromium
from tests.harness.fake_programs import write_program
from tests.install.test_setup_scripts import Machine


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    write_program(machine.project / ".venv/bin/python", f'[ -e "{machine.installed_mark}" ]')
    write_program(machine.project / ".venv/bin/playwright", 'exec playwright "$@"')
    return machine


def test_a_named_browser_is_never_swapped_for_another(tmp_path, monkeypatch):
    playwright = SimpleNamespace(chromium=SimpleNamespace(executable_path=str(tmp_path / "none")))
    write_program(tmp_path / "chromium")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(VARIABLE, raising=False)
    assert find_chromium(playwright) == str(tmp_path / "chromium")
    monkeypatch.setenv(VARIABLE, str(tmp_path / "mistyped"))
    assert find_chromium(playwright) is None


@pytest.mark.parametrize(
    ("apt_works", "used"), [(True, {"apt-get"}), (False, {"apt-get", "playwright"})]
)
def test_ci_gets_chromium_from_apt_or_else_from_playwright(machine, apt_works, used):
    machine.offer("apt-get", working=apt_works)
    machine.offer("playwright")
    assert machine.run("get-chromium.sh", CI="true").stderr == ""
    assert machine.used == used


def test_with_nobody_to_ask_no_browser_is_installed(machine):
    machine.offer("apt-get", "playwright")
    assert "Going on without Chromium" in machine.run("get-chromium.sh").stderr
    assert machine.used == set()
