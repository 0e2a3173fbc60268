"""What `make k8s-deploy` and its kin decide, against a cluster that is a dictionary."""

import json
from base64 import b64encode
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from ddz_k8s import backups, load, variables
from ddz_k8s.deploying import deploy
from ddz_k8s.kubectl import Cluster, Refused
from ddz_k8s.manifests import name_of, of_kind, values_under
from ddz_k8s.passwords import read_secret
from ddz_k8s.rollout import wait_for_rollouts
from ddz_runtime.bus.queues import table_queue
from ddz_runtime.config.settings import Settings
from ddz_store.tags import HOME_TAG, slot_of
from tests.deploy.test_manifests import objects

READY = {"conditions": [{"type": "Ready", "status": "True"}]}
CRASHED = {
    "phase": "Running",
    "containerStatuses": [
        {
            "name": "ddz",
            "ready": False,
            "restartCount": 3,
            "state": {"terminated": {"reason": "Error"}},
        }
    ],
}


@dataclass(frozen=True)
class Imagined(Cluster):
    """Everything that it is sent is ready at once."""

    context: str = "any"
    namespace: str = "games"
    stored: dict = field(default_factory=dict)
    changes: list = field(default_factory=list)
    says: dict = field(default_factory=lambda: {"pod": READY, "logs": "", "exec": ""})

    def run(self, *arguments, stdin=""):
        if arguments[0] == "delete":
            self.changes.append(f"delete {arguments[1]}")
            self.stored.pop(arguments[1], None)
        if arguments[0] == "scale":
            self.changes.append(arguments[-1])
            for name in arguments[1:-1]:
                self.stored[name]["spec"]["replicas"] = int(arguments[-1].partition("=")[2])
        if arguments[0] == "annotate" and "=" in arguments[-1]:
            self.stored[arguments[1]]["metadata"]["annotations"] = dict([arguments[-1].split("=")])
        return self.says.get(arguments[0], "")

    def attempt(self, pod, command):
        self.changes.append(command)
        return self.says.get(command, (0, ""))

    def get(self, kind, name):
        return deepcopy(self.stored.get(f"{kind}/{name}"))

    def find(self, kinds, selector=""):
        if kinds == "deployments":
            return deepcopy(of_kind(list(self.stored.values()), "Deployment"))
        return [] if selector or kinds == "statefulsets" else self.says.get("found", [])

    def send(self, verb, resources, *options):
        for one in [] if options else json.loads(json.dumps(resources)):
            one["metadata"]["uid"] = name_of(one)
            one["status"] = self.says["pod"]
            for key, value in one.pop("stringData", {}).items():
                one.setdefault("data", {})[key] = b64encode(value.encode()).decode()
            if one["kind"] == "Deployment":
                before = self.stored.get(name_of(one), {"metadata": {}, "spec": {"replicas": 1}})
                one["metadata"] = before["metadata"] | one["metadata"]
                one["spec"] = before["spec"] | one["spec"]
            self.stored[name_of(one)] = one
            self.changes.append(f"{verb} {name_of(one)}")

    def deploy(self, overlay, *components):
        self.changes.clear()
        deploy(self, deepcopy(objects(f"overlays/{overlay}", *components)))

    def templates(self):
        kept = self.stored.items()
        return {name: one["spec"]["template"] for name, one in kept if ".apps/" in name}


@pytest.mark.parametrize("overlay", ["dev", "ha", "cluster"])
def test_passwords_are_made_once_and_give_urls_that_ddz_takes(overlay):
    cluster = Imagined()
    cluster.deploy(overlay)
    secret = read_secret(cluster)
    urls = ("redis_url", "amqp_url", "database_url")
    Settings(**{name: secret[f"DDZ_{name.upper()}"] for name in urls})
    assert ("sentinel" in secret["DDZ_REDIS_URL"]) == (overlay == "ha")
    cluster.deploy(overlay)
    assert read_secret(cluster) == secret


def test_no_password_is_made_for_the_operators_own_servers():
    cluster = Imagined()
    with pytest.raises(Refused, match="name your servers"):
        cluster.deploy("prod")
    assert cluster.changes == ["create namespace/games"]


def test_an_older_deployment_gains_a_database_and_keeps_its_passwords():
    cluster = Imagined()
    cluster.deploy("dev")
    for key in ("POSTGRES_PASSWORD", "DDZ_DATABASE_URL"):
        del cluster.stored["secret/ddz-secrets"]["data"][key]
    before = read_secret(cluster)
    cluster.deploy("dev")
    after = read_secret(cluster)
    assert before.items() < after.items()
    assert f":{after['POSTGRES_PASSWORD']}@postgres:" in after["DDZ_DATABASE_URL"]


def test_the_archive_runs_only_with_a_database():
    def archives_with(**more):
        values = {"DDZ_REDIS_URL": "redis://own", "DDZ_AMQP_URL": "amqp://own", **more}
        secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "ddz-secrets"}}
        cluster.send("create", [{**secret, "stringData": values}])
        cluster.deploy("prod")
        return cluster.stored["deployment.apps/archive"]["spec"]["replicas"]

    cluster = Imagined()
    assert archives_with() == 0
    assert archives_with(DDZ_DATABASE_URL="postgresql://own") == 2


def test_a_changed_secret_restarts_those_that_read_it_and_no_others():
    cluster = Imagined()
    cluster.deploy("dev")
    before = cluster.templates()
    cluster.stored["secret/ddz-secrets"]["data"]["DDZ_LOADTEST_KEY"] = "bmV3"
    cluster.deploy("dev")
    restarted = {name for name, now in cluster.templates().items() if now != before[name]}
    assert restarted == {name for name in before if name.startswith("deployment")}


def test_a_missing_secret_is_named():
    with pytest.raises(Refused, match=r"needs ca\.crt in the Secret ddz-ca"):
        Imagined().deploy("dev", "private-ca")


def test_a_dropped_component_goes_before_the_next_comes_and_its_volume_stays():
    cluster = Imagined()
    cluster.deploy("ha", "hpa", "backups")
    cluster.deploy("ha", "keda")
    assert cluster.changes.index(
        "delete horizontalpodautoscaler.autoscaling/table"
    ) < cluster.changes.index("apply scaledobject.keda.sh/table")
    assert "cronjob.batch/ddz-backup" not in cluster.stored
    assert "persistentvolumeclaim/ddz-backups" in cluster.stored
    [[target]] = values_under("secretTargetRef", list(cluster.stored.values()))
    assert "," not in read_secret(cluster)[target["key"]]


@pytest.mark.parametrize(
    ("first", "second"), [("ha", "dev"), ("dev", "ha"), ("dev", "prod"), ("dev", "cluster")]
)
def test_the_wrong_overlay_takes_no_server_away(first, second):
    cluster = Imagined()
    cluster.deploy(first)
    with pytest.raises(Refused, match="would remove the Service"):
        cluster.deploy(second)
    assert not cluster.changes


def test_redis_is_not_taken_back_to_an_earlier_release():
    cluster = Imagined()
    cluster.deploy("dev")
    cluster.stored["pod/redis-0"] = {"status": READY}
    cluster.says["exec"] = "Redis server v=8.100.1 sha=0"
    with pytest.raises(Refused, match=r"REDIS_IMAGE=redis:8\.100"):
        cluster.deploy("dev")


def test_a_bad_rooms_file_stops_before_any_service_is_touched():
    cluster = Imagined()
    cluster.says.update(pod=CRASHED, logs="DDZ_ROOMS_FILE=rooms.toml: not valid TOML")
    with pytest.raises(Refused, match=r"nothing was rolled out.*not valid TOML"):
        cluster.deploy("dev", "rooms")
    assert not cluster.templates()


def test_a_migration_runs_between_the_old_services_and_the_new(monkeypatch):
    cluster = Imagined()
    monkeypatch.setattr(backups, "fetch", lambda *_: cluster.changes.append("fetch a backup"))
    cluster.deploy("dev", "hpa")
    assert "ddz migrate" not in cluster.changes
    cluster.stored["deployment.apps/table"]["spec"]["replicas"] = 5
    cluster.says.update({"ddz migrate --check": (3, ""), "ddz migrate": (78, "no room")})
    with pytest.raises(Refused, match="no room"):
        cluster.deploy("dev", "hpa")
    assert "apply deployment.apps/table" not in cluster.changes
    del cluster.says["ddz migrate"]
    cluster.deploy("dev", "hpa")
    steps = ["--replicas=0", "fetch a backup", "ddz migrate", "apply deployment.apps/table"]
    assert [change for change in cluster.changes if change in steps] == steps
    assert cluster.stored["deployment.apps/table"]["spec"]["replicas"] == 5


def test_keda_follows_every_shard():
    cluster = Imagined()
    cluster.deploy("cluster", "keda")
    followed = values_under("queueName", cluster.stored["scaledobject.keda.sh/table"])
    assert list(followed) == [f"ddz.{table_queue(shard)}" for shard in range(3)]


@pytest.mark.parametrize(("me", "holds"), [(0, False), (1, True), (2, True), (3, False)])
def test_a_clusters_snapshot_goes_to_homes_primary_and_its_replicas(me, holds):
    home = slot_of(HOME_TAG)
    lines = [
        f"a :6379@16379 master - 0 0 1 connected 0-{home - 1}",
        f"b :6379@16379 master - 0 0 2 connected {home} {home + 1}-16383",
        "c :6379@16379 slave b 0 0 2 connected",
        "d :6379@16379 slave a 0 0 1 connected",
    ]
    lines[me] = lines[me].replace("16379 ", "16379 myself,")
    assert backups.holds_home("\n".join([*lines, "vars currentEpoch 2"])) == holds


def test_the_wait_blames_a_new_pod_and_not_the_one_that_it_replaces():
    def owned(kind, name, owner, revision="0", **rest):
        metadata = {
            "name": name,
            "uid": name,
            "generation": 1,
            "ownerReferences": [{"uid": owner}],
            "annotations": {"deployment.kubernetes.io/revision": revision},
        }
        return {"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, **rest}

    unready = {"spec": {"replicas": 1}, "status": {"observedGeneration": 1}}
    cluster = Imagined()
    cluster.says["found"] = [
        owned("Deployment", "bot", None, **unready),
        owned("Deployment", "table", None, **unready),
        owned("ReplicaSet", "old", "table", "9"),
        owned("ReplicaSet", "new", "table", "10"),
        owned("Pod", "table-old", "old", status=CRASHED),
        owned("Pod", "table-new", "new", status=CRASHED),
    ]
    with pytest.raises(Refused, match="the pod table-new stopped"):
        wait_for_rollouts(cluster, {"deployment.apps/bot", "deployment.apps/table"})


def test_a_load_test_without_the_key_says_so_before_it_starts():
    cluster = Imagined()
    cluster.deploy("dev")
    del cluster.stored["secret/ddz-secrets"]["data"]["DDZ_LOADTEST_KEY"]
    with pytest.raises(Refused, match="no DDZ_LOADTEST_KEY"):
        load.start_load(cluster, "ours:1", 1, {})
    assert "job.batch/loadtest" not in cluster.stored


@pytest.mark.parametrize("typed", ["0", "1.5", "many", "nan", "1,000"])
def test_a_count_that_is_none_is_named(monkeypatch, typed):
    monkeypatch.setenv("PODS", typed)
    with pytest.raises(Refused, match=f"PODS={typed} is not"):
        variables.count("PODS", 2)


def test_only_a_snapshot_is_restored(tmp_path):
    (tmp_path / "backup.rdb").write_bytes(b"\x1f\x8b\x08")
    with pytest.raises(Refused, match="unpack it first"):
        backups.require_snapshot(tmp_path / "backup.rdb")
