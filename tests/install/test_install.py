"""What people get who install ddz rather than clone it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from tests.harness.ddz_command import PROJECT, Up, play_a_game
from tests.harness.fake_programs import write_program

LOCK = PROJECT / "requirements.lock"


def run(*command, folder):
    return subprocess.run(
        command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True, timeout=100
    ).stdout


def git_files(folder, *options):
    return run("git", "ls-files", "-z", *options, folder=folder).split("\0")[:-1]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as a commit, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in git_files(PROJECT, "--cached", "--others", "--exclude-standard"):
        if (PROJECT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, copy / name)
    run("git", "init", "--quiet", folder=copy)
    run("git", "add", "--force", ".", folder=copy)
    options = ["-c", "user.name=ddz", "-c", "user.email=ddz@localhost", "-c", "commit.gpgsign=0"]
    run("git", *options, "commit", "--no-verify", "--message", "Copy", folder=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", dist, folder=repository)
    [built] = dist.iterdir()
    return built


@pytest.mark.long
def test_the_wheel_holds_every_tracked_package_file(repository, wheel):
    tracked = {
        name.partition("/")[2]
        for name in git_files(repository)
        if re.match(r"(libs|services|tools)/ddz_\w+/", name)
        and not name.startswith("tools/ddz_k8s/")  # It works only in a checkout.
    }
    assert any(name.endswith(".lua") for name in tracked)
    with zipfile.ZipFile(wheel) as archive:
        assert tracked - set(archive.namelist()) == set()


@pytest.mark.long
def test_a_source_distribution_carries_the_page_and_so_needs_no_node(repository, wheel, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-d", tmp_path, "-t"]
    run(*build, "sdist", folder=repository)
    shutil.unpack_archive(*tmp_path.glob("*.tar.gz"), tmp_path / "source")
    [source] = (tmp_path / "source").iterdir()
    run(*build, "wheel", folder=source)

    assert list(source.rglob("node_modules")) == []
    with zipfile.ZipFile(wheel) as first, zipfile.ZipFile(tmp_path / wheel.name) as second:
        page = [name for name in first.namelist() if name.startswith("ddz_gateway/page/")]
        assert {name.rpartition(".")[2] for name in page} >= {"html", "js", "css", "png"}
        assert [name for name in page if first.read(name) != second.read(name)] == []


@pytest.mark.long
def test_a_machine_with_no_usable_node_gets_one_from_pypi(repository, tmp_path):
    write_program(tmp_path / "bin/node", "echo v12.22.9")
    write_program(tmp_path / "bin/npm", "exit 1")
    options = ["--python", sys.executable, "--no-deps", "--no-cache", "--target", "site"]
    command = [find_uv_bin(), "pip", "install", *options, f"git+{repository.as_uri()}"]
    run("env", f"PATH={tmp_path}/bin:{os.environ['PATH']}", *command, folder=tmp_path)
    assert (tmp_path / "site/ddz_gateway/page/index.html").exists()


def install(*arguments, folder):
    shutil.copy(LOCK, folder)  # uv splits a constraints path at its spaces
    pins = ["--constraints", LOCK.name, "--build-constraints", LOCK.name]
    run(find_uv_bin(), "pip", "install", *pins, *arguments, folder=folder)


@pytest.mark.long
def test_an_installed_wheel_serves_a_game(wheel, tmp_path, shared_servers):
    programs = tmp_path / "venv/bin"
    run(find_uv_bin(), "venv", "--python", sys.executable, "venv", folder=tmp_path)
    install("--python", programs / "python", wheel, folder=tmp_path)
    # uv compiles no bytecode. This run does, so that five services need not each do so at once.
    assert "loadtest" in run(programs / "ddz", "--help", folder=tmp_path)

    with Up(tmp_path, ddz=[programs / "ddz"], **shared_servers) as up:
        play_a_game(up.wait_until_ready(), python=programs / "python")
        assert up.end_with(signal.SIGTERM) == 0


@pytest.mark.long
def test_an_install_from_git_is_the_wheel_byte_for_byte(repository, wheel, tmp_path):
    """With its metadata, which names the dependencies and the command."""
    options = ["--python", sys.executable, "--no-deps", "--target", "site"]
    install(*options, f"git+{repository.as_uri()}", folder=tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        # An installer rewrites RECORD, its list of files.
        names = [name for name in archive.namelist() if not name.endswith("/RECORD")]
        differing = [n for n in names if (tmp_path / "site" / n).read_bytes() != archive.read(n)]
    assert differing == []


def test_the_npm_lock_names_no_address():
    assert '"resolved"' not in (PROJECT / "web/package-lock.json").read_text()


def test_the_lock_pins_every_dependency_and_names_no_address():
    text = LOCK.read_text()
    assert "://" not in text
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    for line in project["project"]["dependencies"] + project["dependency-groups"]["dev"]:
        wanted = Requirement(line)
        versions = [
            specifier.version
            for pin in pins
            if pin.name == canonicalize_name(wanted.name)
            for specifier in pin.specifier
        ]
        assert any(version in wanted.specifier for version in versions), f"{line}: run `make lock`"
