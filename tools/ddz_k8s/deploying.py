"""Runs `helm upgrade --install`, and takes over what 0.2.0 deployed without Helm."""

import subprocess
from collections import Counter
from contextlib import suppress

from ddz_k8s.kubectl import Cluster, Refused, say
from ddz_k8s.pods import require_hope
from ddz_k8s.variables import K8S

# The ConfigMap in which 0.2.0 listed what it had applied.
_INVENTORY = "ddz-inventory"
_LOOK_SECONDS = 10


def deploy(cluster: Cluster, options: list[str]) -> None:
    if not cluster.get("namespace", cluster.namespace):
        levels = {f"pod-security.kubernetes.io/{k}": "restricted" for k in ("enforce", "warn")}
        metadata = {"name": cluster.namespace, "labels": levels}
        cluster.create({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
    release = cluster.named("ddz")
    helm = ["helm", f"--kube-context={cluster.context}", f"--namespace={cluster.namespace}"]
    command = [*helm, "upgrade", "--install", release, str(K8S / "chart"), *options]
    is_helm_3 = subprocess.check_output(["helm", "version", "--short"]).startswith(b"v3")
    if not is_helm_3:
        command.append("--server-side=false")  # Or it would refuse to undo a `kubectl scale`.
    inventory = cluster.get("configmap", cluster.named(_INVENTORY))
    if inventory:
        say("Taking over from 0.2.0. Games pause while the data is migrated")
        command.append("--take-ownership")
        # Replacing each object leaves no field that only 0.2.0 had set. It is needed only once.
        if not cluster.run("get", "secrets", f"--selector=owner=helm,name={release}", "-oname"):
            command.append("--force" if is_helm_3 else "--force-replace")
    _run_until_hopeless(cluster, [*command, "--wait", "--wait-for-jobs", "--timeout=20m"])
    if inventory:
        _remove_leftovers(cluster, inventory["data"]["applied"].split())
    _warn_of_shared_nodes(cluster)


def _run_until_hopeless(cluster: Cluster, command: list[str]) -> None:
    """Helm alone would wait in silence until its time is up, even for a mistyped image."""
    # This run may be mending those that are there already.
    earlier = {pod["metadata"]["uid"] for pod in cluster.find("pods")}
    with subprocess.Popen(command) as helm:
        try:
            while helm.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    helm.wait(_LOOK_SECONDS)
                late = [
                    pod
                    for pod in cluster.find("pods")
                    if pod["metadata"]["uid"] not in earlier
                    and pod["status"]["phase"] != "Succeeded"
                    and not any(one["ready"] for one in pod["status"].get("containerStatuses", []))
                ]
                if late:
                    say(f"Waiting for {', '.join(pod['metadata']['name'] for pod in late)}")
                for pod in late:
                    require_hope(cluster, pod)
        finally:
            helm.terminate()  # It then marks the release as failed, so the next run can begin.
    if helm.returncode:
        raise Refused("Helm failed, for the reason above")


def _remove_leftovers(cluster: Cluster, applied: list[str]) -> None:
    """The list never has a volume or a Secret."""
    for name in applied:
        found = cluster.get(name)
        if found and "meta.helm.sh/release-name" not in found["metadata"].get("annotations", {}):
            say(f"Removing {name}, which the chart does not have")
            cluster.run("delete", name)
    cluster.run("delete", "configmap", _INVENTORY)


def _warn_of_shared_nodes(cluster: Cluster) -> None:
    pods = cluster.find("pods", "statefulset.kubernetes.io/pod-name")
    places = Counter(
        (pod["metadata"]["name"].rpartition("-")[0], pod["spec"].get("nodeName")) for pod in pods
    )
    if crowded := sorted({name for (name, _), count in places.items() if count > 1}):
        say(f"Warning: copies of {', '.join(crowded)} share a node, and cannot outlive it")
