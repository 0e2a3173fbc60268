import re
import tomllib
from pathlib import Path

from prometheus_client import REGISTRY
from typer.testing import CliRunner

import ddz_runtime.process.metrics  # noqa: F401
from ddz_cli.main import build_app

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def test_the_option_and_the_metric_name_the_release():
    done = CliRunner().invoke(build_app(["check"]), ["--version"])
    assert (done.exit_code, done.output) == (0, f"ddz {PROJECT['version']}\n")
    assert REGISTRY.get_sample_value("ddz_build_info", {"version": PROJECT["version"]}) == 1


def test_the_changelog_lists_each_release_once_and_this_one_first(pytestconfig):
    changelog = (pytestconfig.rootpath / "CHANGELOG.md").read_text("utf-8")
    releases = re.findall(r"^## (\S+)", changelog, re.MULTILINE)
    assert (releases[0], releases[-2:]) == (PROJECT["version"], ["0.2.0", "0.1.0"])
    assert len(set(releases)) == len(releases)
