"""Runs `ddz loadtest` as a Job, and joins its pods' results into one report."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ddz_k8s import pods
from ddz_k8s.kubectl import Cluster, Refused, Resource, say

# The log's last line is the results. A pod succeeds whenever it has them, since one failed pod
# would end the others and lose theirs.
_SCRIPT = """: "${DDZ_LOADTEST_KEY:?add it to the Secret, to keep the test apart from players}"
ddz loadtest "$@" --json results.json; cat results.json"""
_REPORT_SECONDS = 5
_STARTING_SECONDS = 300


class Workload(NamedTuple):
    """Of each pod."""

    tables: int
    seconds: int
    think: float


@contextmanager
def running(
    cluster: Cluster, workload: Workload, count: int, image: str = "", **pod_spec: Resource
) -> Iterator[Callable[[], dict[str, str]]]:
    """Gives a function that waits for the end, and returns each pod's log by the pod's name."""
    name = cluster.named("loadtest")
    options = [f"--{option}={value}" for option, value in workload._asdict().items()]
    command = ["sh", "-c", _SCRIPT, "sh", f"--url=http://{cluster.named('gateway')}", *options]
    template = pods.template_like_services(cluster, "ddz-loadtest", command)
    template["spec"].update(pod_spec)
    if image:
        template["spec"]["containers"][0]["image"] = image
    spec = {"parallelism": count, "completions": count, "backoffLimit": 0, "template": template}
    spec["activeDeadlineSeconds"] = workload.seconds + 3600
    stop = ("delete", "job", name, "--ignore-not-found", "--cascade=foreground")
    cluster.run(*stop)
    cluster.create(
        {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": spec}
    )
    try:
        yield lambda: _wait(cluster, name, count)
    finally:
        cluster.run(*stop)


def _wait(cluster: Cluster, job: str, count: int) -> dict[str, str]:
    began = time.monotonic()
    while True:
        found = {pod["metadata"]["name"]: pod for pod in cluster.find("pods", f"job-name={job}")}
        phases = [pod["status"]["phase"] for pod in found.values()]
        if phases == ["Succeeded"] * count:
            return {name: cluster.run("logs", name) for name in found}
        is_short = len(found) < count or "Pending" in phases
        if is_short and time.monotonic() - began > _STARTING_SECONDS:
            raise Refused(f"the load's pods do not run:\n{cluster.run('describe', 'job', job)}")
        for name, pod in found.items():
            pods.require_hope(cluster, pod)
            # The last line may also be the results, or any piece of them.
            if "moves/s" in (line := pods.last_lines(cluster, name, 1)):
                say(f"{name} {line}")
        time.sleep(_REPORT_SECONDS)


def report(cluster: Cluster, logs: dict[str, str], folder: Path, *options: str) -> bool:
    """Leaves each pod's log and the joined report in `folder`. Returns whether the run passed."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, log in logs.items():
        progress, _, results = log.rstrip().rpartition("\n")
        (folder / f"{name}.log").write_text(f"{progress}\n", "utf-8")
        (folder / f"{name}.json").write_text(results, "utf-8")
    # The image merges them, so that nothing need be installed here.
    with pods.temporary_pod(cluster) as pod:
        for name in logs:
            pods.upload(cluster, folder / f"{name}.json", pod, f"{name}.json")
        merge = 'ddz loadtest --merge *.json --json merged --html report "$@" 2>&1; echo $?'
        said = cluster.run("exec", pod, "--", "sh", "-c", merge, "sh", *options)
        summary, _, status = said.rstrip().rpartition("\n")
        say(summary)
        pods.download(cluster, pod, "merged", folder / "results.json")
        pods.download(cluster, pod, "report", folder / "report.html")
    say(f"The report is {folder / 'report.html'}")
    return status == "0"
