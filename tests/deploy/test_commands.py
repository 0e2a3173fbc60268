"""What the `make k8s-…` commands decide. `make k8s-test` runs them on a cluster."""

import gzip
import json
import subprocess
from dataclasses import dataclass, field

import pytest

from ddz_k8s import backups, load, variables
from ddz_k8s.kubectl import Cluster, Refused
from ddz_k8s.pods import require_hope
from ddz_k8s.stopping import services_stopped
from tests.deploy import node_faults
from tests.deploy.conftest import ROOT
from tests.deploy.rendering import of_kind, render, values_under


@dataclass(frozen=True)
class Imagined(Cluster):
    context: str = "any"
    namespace: str = "games"
    # By kind: the objects, or the refusal.
    holds: dict = field(default_factory=dict)
    called: list = field(default_factory=list)

    def run(self, *arguments, **_):
        self.called.append(" ".join(arguments))
        if arguments[0] != "get":
            return "its last words"
        if isinstance(found := self.holds[arguments[1]], Refused):
            raise found
        return json.dumps({"items": found})


@pytest.mark.parametrize("target", ["deploy", "test", "loadtest", "backup", "restore"])
def test_no_cluster_is_touched_unless_it_is_named(target):
    command = ["make", f"k8s-{target}", "IMAGE=ours:1", "CONTEXT="]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode != 0
    assert "name the cluster" in done.stderr


@pytest.mark.parametrize("image", ["example:5000/ddz:1.10", "example/ddz@sha256:abc"])
def test_the_variables_become_values_that_the_chart_takes(monkeypatch, tmp_path, image):
    (tmp_path / "mine.yaml").write_text("host: a.example\nroute: {gatewayClass: any}")
    given = {"IMAGE": image, "REDIS_IMAGE": "valkey:9", "VALUES": str(tmp_path / "mine.yaml")}
    for name, value in (given | {"COMPONENTS": ", ".join(variables.COMPONENTS)}).items():
        monkeypatch.setenv(name, value)
    objects = render("dev", *variables.helm_options())
    assert set(values_under("image", objects)) >= {image, "valkey:9"}
    assert set(of_kind(objects, "HorizontalPodAutoscaler")) == {"gateway", "bot"}
    assert of_kind(objects, "ScaledObject")


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("IMAGE", "registry.example:5000/ddz", "with a tag"),
        ("COMPONENTS", "rooms", "For rooms, write values"),
        ("OVERLAY", str(ROOT / "k8s"), "a Kustomize overlay"),
    ],
)
def test_a_variable_that_will_not_do_is_named(monkeypatch, name, typed, said):
    monkeypatch.setenv("IMAGE", "ours:1")
    monkeypatch.setenv(name, typed)
    with pytest.raises(Refused, match=said):
        variables.helm_options()


@pytest.mark.parametrize("typed", ["0", "1.5", "many", "nan", "1,000"])
def test_a_count_that_is_none_is_named(monkeypatch, typed):
    monkeypatch.setenv("PODS", typed)
    with pytest.raises(Refused, match=f"PODS={typed} is not"):
        variables.count("PODS", 2)


def test_a_pod_that_keeps_crashing_ends_the_wait_with_its_log():
    container = {"restartCount": 1, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    status = {"phase": "Running", "containerStatuses": [container]}
    pod = {"metadata": {"name": "table-1"}, "status": status}
    require_hope(Imagined(), pod)
    container["restartCount"] = 2
    with pytest.raises(Refused, match="table-1 stopped:\nits last words"):
        require_hope(Imagined(), pod)


def test_services_start_again_after_a_restore_that_failed_or_was_killed():
    stopped = {"name": "bot", "annotations": {"ddz/replicas-before-stopping": "3"}}
    deployments = [
        {"metadata": {"name": "table"}, "spec": {"replicas": 5}},
        {"metadata": stopped, "spec": {"replicas": 0}},
    ]
    no_keda = Refused("the server doesn't have a resource type")
    cluster = Imagined(holds={"deployments": deployments, "scaledobjects.keda.sh": no_keda})
    with pytest.raises(Refused, match="damaged"), services_stopped(cluster):
        raise Refused("damaged")
    assert [call for call in cluster.called if call.startswith("scale")] == [
        "scale deployment/table deployment/bot --replicas=0",
        "scale deployment/table --replicas=5",
        "scale deployment/bot --replicas=3",
    ]


def test_nothing_is_stopped_while_keda_cannot_be_asked():
    cluster = Imagined(holds={"deployments": [], "scaledobjects.keda.sh": Refused("forbidden")})
    with pytest.raises(Refused, match="forbidden"), services_stopped(cluster):
        pass
    assert all(call.startswith("get") for call in cluster.called)


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"REDIS0012", "0.2.0"), (gzip.compress(b"{}" * 99)[:-4], "damaged"), (b"text", "no backup")],
    ids=["a snapshot", "cut off", "something else"],
)
def test_a_file_that_cannot_be_restored_is_refused_at_once(tmp_path, content, said):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(Refused, match=said):
        backups.require_whole(tmp_path / "file")


def test_a_loads_progress_is_shown_and_no_piece_of_its_results(monkeypatch, capsys):
    progress = "5 s measuring  9 tables  12 moves/s"
    lines = [progress, '{"workload": {"tables": 10', '121": 2, "109": 3}}', "the whole log"]

    class Loaded(Imagined):
        def run(self, *_):
            return lines.pop(0)

        def find(self, *_):
            phase = "Running" if lines[1:] else "Succeeded"
            return [{"metadata": {"name": "p"}, "status": {"phase": phase}}]

    monkeypatch.setattr(load, "_REPORT_SECONDS", 0)
    assert load._wait(Loaded(), "loadtest", 1) == {"p": "the whole log"}
    assert capsys.readouterr().out == f"p {progress}\n"


@pytest.mark.parametrize(
    "bad",
    [{"lost_turns": 1}, {"longest_pause_ms": 10_001}, {"violations": {"stuck table": 1}}],
    ids=str,
)
def test_a_node_fault_is_judged_by_what_players_saw(bad):
    good = {"moves_per_second": 9, "violations": {}, "lost_turns": 0, "longest_pause_ms": 10_000}
    assert not list(node_faults.judge(good))
    assert len(list(node_faults.judge(good | bad))) == 1
