"""Says why a pod cannot start, and runs temporary pods that are set up as the services are."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ddz_k8s.kubectl import Cluster, Refused, Resource

WAIT = "--timeout=300s"
# Waiting does not mend these.
_HOPELESS = ("ImagePullBackOff", "ErrImageNever", "InvalidImageName", "CreateContainerConfig")
_CRASHES_ALLOWED = 2
_LONGEST_SECONDS = 6 * 3600


def require_hope(cluster: Cluster, pod: Resource) -> None:
    name = pod["metadata"]["name"]
    for container in pod["status"].get("containerStatuses", []):
        waiting = container["state"].get("waiting", {})
        if waiting.get("reason", "").startswith(_HOPELESS):
            raise Refused(f"the pod {name} cannot start: {waiting.get('message')}")
        has_crashed = waiting and container["restartCount"] >= _CRASHES_ALLOWED
        if has_crashed or pod["status"]["phase"] == "Failed":
            raise Refused(f"the pod {name} stopped:\n{last_lines(cluster, name, 8)}")


def last_lines(cluster: Cluster, pod: str, count: int) -> str:
    with suppress(Refused):
        return cluster.run("logs", pod, f"--tail={count}").strip()
    return "(it has no log)"


def template_like_services(cluster: Cluster, app: str, command: list[str]) -> Resource:
    """With their image, settings and secrets, and an empty /work. Network policies go by `app`."""
    timer = cluster.get("deployment", cluster.named("timer"))
    if not timer:
        raise Refused(f"ddz is not deployed in the namespace {cluster.namespace}; give NAMESPACE")
    spec = timer["spec"]["template"]["spec"]
    spec["containers"] = [container := spec["containers"][0]]
    for key in ("args", "ports", "startupProbe", "livenessProbe", "readinessProbe"):
        container.pop(key, None)
    spec.pop("topologySpreadConstraints", None)
    resources = {"requests": {"cpu": "100m", "memory": "256Mi"}, "limits": {"memory": "1Gi"}}
    container.update(command=command, workingDir="/work", resources=resources)
    spec.update(restartPolicy="Never", terminationGracePeriodSeconds=1)
    _mount(spec, "work", {"emptyDir": {}})
    labels = {"name": cluster.named(app), "part-of": cluster.named("ddz")}
    labels = {f"app.kubernetes.io/{key}": value for key, value in labels.items()}
    return {"metadata": {"labels": labels}, "spec": spec}


def _mount(spec: Resource, name: str, volume: Resource) -> None:
    spec.setdefault("volumes", []).append({"name": name, **volume})
    mount = {"name": name, "mountPath": f"/{name}"}
    spec["containers"][0].setdefault("volumeMounts", []).append(mount)


@contextmanager
def temporary_pod(cluster: Cluster, with_backups: bool = False) -> Iterator[str]:
    """The name of a pod that waits for commands. It may have the backups' volume at /backups."""
    pod = template_like_services(cluster, "ddz-backup", ["sleep", str(_LONGEST_SECONDS)])
    name = pod["metadata"]["name"] = cluster.named(f"ddz-temporary-{secrets.token_hex(3)}")
    if with_backups:
        claim = {"claimName": cluster.named("ddz-backups")}
        _mount(pod["spec"], "backups", {"persistentVolumeClaim": claim})
        pod["spec"]["securityContext"].update(fsGroup=10001, fsGroupChangePolicy="OnRootMismatch")
    cluster.create({"apiVersion": "v1", "kind": "Pod", **pod})
    try:
        cluster.run("wait", "pod", name, "--for=condition=Ready", WAIT)
        yield name
    finally:
        cluster.run("delete", "pod", name, "--ignore-not-found", "--wait=false")


def upload(cluster: Cluster, file: Path, pod: str, path: str) -> None:
    with file.open("rb") as source:
        cluster.run("exec", "--stdin", pod, "--", "sh", "-c", 'cat >"$0"', path, stdin=source)
    _require_same(cluster, pod, path, file)


def download(cluster: Cluster, pod: str, path: str, file: Path) -> None:
    unfinished = file.with_name(f"{file.name}.unfinished")
    unfinished.touch(0o600)  # A backup holds password hashes.
    try:
        with unfinished.open("wb") as target:
            cluster.run("exec", pod, "--", "cat", path, stdout=target)
        _require_same(cluster, pod, path, unfinished)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def _require_same(cluster: Cluster, pod: str, path: str, file: Path) -> None:
    """A stream that kubectl cut short can end without an error."""
    digest = hashlib.sha256()
    with file.open("rb") as source:
        while block := source.read(1 << 20):
            digest.update(block)
    if not cluster.run("exec", pod, "--", "sha256sum", path).startswith(digest.hexdigest()):
        raise Refused(f"{file} was damaged on its way; try again")
