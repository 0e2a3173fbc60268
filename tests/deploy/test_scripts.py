"""The scripts that the chart's pods run, with stand-ins. `make k8s-test` runs them for real."""

import os
import subprocess

import pytest

from tests.deploy.rendering import CHART

SCRIPTS = CHART / "files"
ME, OTHER = "10.0.0.redis-0", "10.0.0.redis-1"
# Stand-ins for what the scripts call. The first wait ends the script.
PROGRAMS = {
    "getent": 'echo "${NETWORK:-10.0.0}.${2%%.*} $2"',
    "redis-cli": 'cat "answers/$2" 2>/dev/null',
    "docker-entrypoint.sh": 'echo "$@"',
    "redis-server": 'if [ "$1" = --version ]; then echo "$VERSION"; else cat "$1"; fi',
    "ddz": 'touch "$2"',
    "sleep": "exit 1",
}


@pytest.fixture
def run(tmp_path):
    for folder in ("bin", "answers"):
        (tmp_path / folder).mkdir()
    for name, body in PROGRAMS.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    def run(script, **environment):
        path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
        environment = {"PATH": path, "REDISCLI_AUTH": "secret", "PREFIX": "", **environment}
        environment["MAX_MEMORY"] = "1gb"
        command = ["sh", SCRIPTS / script]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        ).stdout

    return run


def sentinel(primary, epoch=0, replicas=2, flags="master"):
    return f"ip\n{primary}\nflags\n{flags}\nconfig-epoch\n{epoch}\nnum-slaves\n{replicas}\n"


CASES = {
    "a new deployment": ([sentinel(ME, replicas=0)] * 3, {}, False, "primary"),
    "all three had stopped": ([sentinel(ME, 4)] * 3, {}, True, "primary"),
    "another took over": ([sentinel(OTHER, 1)] * 3, {OTHER: "master"}, True, "replica"),
    "a Sentinel missed the failover": (
        [sentinel(ME, 9), sentinel(OTHER, 10)],
        {OTHER: "master"},
        True,
        "replica",
    ),
    "back before the failover": ([sentinel(ME)] * 3, {"redis-1": "PONG"}, True, "a replica to"),
    "back during the failover": (
        [sentinel(ME), sentinel(ME, flags="master,failover_in_progress")],
        {},
        True,
        "a failover to end",
    ),
    "the primary's volume is lost": ([sentinel(ME)] * 3, {}, False, "its data is gone"),
    "only one Sentinel answers": ([sentinel(ME)], {}, True, "two Sentinels"),
    "no Sentinel answers": ([], {}, True, "two Sentinels"),
    "the primary is down too": ([sentinel(OTHER)] * 3, {}, True, f"the primary at {OTHER}"),
}


@pytest.mark.parametrize(("sentinels", "servers", "has_data", "outcome"), CASES.values(), ids=CASES)
def test_a_pod_never_starts_as_a_second_or_an_empty_primary(
    run, tmp_path, sentinels, servers, has_data, outcome
):
    answers = {f"sentinel-{number}": said for number, said in enumerate(sentinels)} | servers
    for host, said in answers.items():
        (tmp_path / "answers" / host).write_text(said)
    if has_data:
        (tmp_path / "appendonlydir").mkdir()
    said = run("redis/start-redis.sh", HOSTNAME="redis-0")
    if outcome in ("primary", "replica"):
        assert "--appendfsync always" in said
        assert (f"--replicaof {OTHER} 6379" in said) == (outcome == "replica")
    else:
        assert said.startswith("waiting for")
        assert outcome in said


def test_a_sentinel_remembers_a_failover_through_new_addresses_and_a_new_password(run, tmp_path):
    first = run("redis/start-sentinel.sh", HOSTNAME="sentinel-0")
    assert f"sentinel monitor ddz {ME} " in first
    after_failover = first.replace(ME, OTHER) + "sentinel config-epoch ddz 3\n"
    (tmp_path / "sentinel.conf").write_text(after_failover)
    again = run(
        "redis/start-sentinel.sh", HOSTNAME="sentinel-0", NETWORK="10.9.9", REDISCLI_AUTH="new"
    )
    assert "sentinel monitor ddz 10.9.9.redis-1 " in again
    assert "sentinel config-epoch ddz 3" in again
    assert "secret" not in again


@pytest.mark.parametrize(
    ("version", "has_option"),
    [
        ("Redis server v=8.8.0", False),
        ("Redis server v=8.12.1", True),
        ("Valkey server v=9.1", False),
    ],
)
def test_the_bus_option_goes_only_to_a_redis_that_knows_it(run, tmp_path, version, has_option):
    # A node that is in its place already, so that the script's helper ends at its first wait.
    nodes = "".join(f"{n} a myself,master - 0 0 1 connected 1\n" for n in range(9))
    (tmp_path / "answers/127.0.0.1").write_text(f"{nodes}cluster_state:ok\n")
    names = {"HOSTNAME": "redis-a-0", "POD_IP": "10.0.0.1", "MACHINE": "one"}
    said = run("redis/start-cluster-node.sh", VERSION=version, **names)
    assert "--cluster-enabled yes" in said
    assert ("--cluster-bus-port-protected-mode no" in said) == has_option


def who_takes_over(primaries, lost=None):
    """Each group has a node on the machines 0, 1 and 2. `primaries` says where each one's is."""
    nodes = [(group, machine) for group in "abc" for machine in range(3)]

    def line(group, machine, me):
        its_primary = primaries[group]
        flags = "myself," * me + ("master" if machine == its_primary else "slave")
        flags += ",fail" * (machine == lost)
        rest = "- 0 0 1 connected 1-9" if "master" in flags else f"{group}{its_primary} 0 0 1 up"
        return f"{group}{machine} 10.0.0.1:6379@16379,machine-{machine} {flags} {rest}\n"

    def takes_over(me):
        listed = "".join(line(*node, node == me) for node in nodes)
        command = ["awk", "-f", SCRIPTS / "redis/should-take-over.awk"]
        return subprocess.run(command, input=listed, text=True).returncode == 0

    return list(filter(takes_over, nodes))


@pytest.mark.parametrize("start", [(0, 0, 0), (1, 2, 1), (2, 0, 1)], ids=str)
def test_a_clusters_primaries_move_one_at_a_time_until_each_has_its_own_machine(start):
    primaries = dict(zip("abc", start, strict=True))
    for _ in range(3 - len(set(start))):
        [(group, machine)] = who_takes_over(primaries)
        primaries[group] = machine
    assert len(set(primaries.values())) == 3
    assert not who_takes_over(primaries)


def test_no_primary_moves_while_a_machine_is_lost():
    assert not who_takes_over({"a": 1, "b": 1, "c": 2}, lost=0)


def test_a_backup_leaves_the_newest_and_never_removes_a_migrations(run, tmp_path):
    kept = ["ddz-before-migration-2020.backup", "ddz-daily-2020-01-03-031700.backup"]
    for name in [*kept, "ddz-daily-2020-01-02-031700.backup"]:
        (tmp_path / name).touch()
    run("jobs/back-up.sh", DDZ_KEEP_BACKUPS="2")
    *older, _todays = sorted(file.name for file in tmp_path.glob("*.backup"))
    assert older == kept
