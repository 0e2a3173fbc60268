"""The order in which `make compose-up` migrates, with a stand-in for docker."""

import subprocess

import pytest

from tests.deploy.conftest import ROOT

DOCKER = """#!/bin/sh
shift 3
echo "$*" >>"$0.log"
case "$*" in
*--check) echo "The stored data {check} migration." ;;
*/backups) exit {migrate} ;;
esac
"""


@pytest.mark.parametrize(
    ("check", "migrate", "steps"),
    [
        ("needs no", 0, "up run up"),
        ("needs a", 0, "up run stop run up"),
        ("needs a", 78, "up run stop run"),
    ],
)
def test_services_stop_only_for_a_migration_and_start_only_after_it(
    tmp_path, check, migrate, steps
):
    docker = tmp_path / "docker"
    docker.write_text(DOCKER.format(check=check, migrate=migrate))
    docker.chmod(0o755)
    command = ["make", "--old-file=deploy/.env", "compose-up", f"DOCKER={docker}", "IMAGE=ours:1"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    called = (tmp_path / "docker.log").read_text().splitlines()
    assert [line.split()[0] for line in called] == steps.split()
    assert (done.returncode == 0) == (migrate == 0)


def test_an_older_file_of_passwords_gains_only_the_one_that_it_lacks(tmp_path):
    (tmp_path / "deploy").mkdir()
    file = tmp_path / "deploy/.env"
    file.write_text("REDIS_PASSWORD=a\nRABBITMQ_PASSWORD=b")
    for _ in range(2):
        subprocess.run(["make", f"--file={ROOT}/Makefile", "deploy/.env"], cwd=tmp_path, check=True)
    *kept, added = file.read_text().split()
    assert kept == ["REDIS_PASSWORD=a", "RABBITMQ_PASSWORD=b"]
    assert added.startswith("POSTGRES_PASSWORD=")
