"""Stops the services, and starts them again with as many copies as they had."""

from collections.abc import Iterator
from contextlib import contextmanager

from ddz_k8s.kubectl import Cluster
from ddz_k8s.pods import WAIT

# Kept on the Deployment, so that a command that was killed can be run again.
_COPIES_BEFORE = "ddz/replicas-before-stopping"
_KEDA_KIND = "scaledobjects.keda.sh"
_KEDA_PAUSE = "autoscaling.keda.sh/paused-replicas"


@contextmanager
def services_stopped(cluster: Cluster) -> Iterator[None]:
    copies = {
        f"deployment/{one['metadata']['name']}": one["spec"]["replicas"]
        or one["metadata"].get("annotations", {}).get(_COPIES_BEFORE, 0)
        for one in cluster.find("deployments")
    }
    scalers = [f"{_KEDA_KIND}/{one['metadata']['name']}" for one in cluster.find(_KEDA_KIND)]
    try:
        for name, count in copies.items():
            cluster.run("annotate", name, "--overwrite", f"{_COPIES_BEFORE}={count}")
        for name in scalers:  # Unlike the HPA, KEDA would start a stopped service again.
            cluster.run("annotate", name, "--overwrite", f"{_KEDA_PAUSE}=0")
        cluster.run("scale", *copies, "--replicas=0")
        pods = f"--selector=app.kubernetes.io/name={cluster.named('ddz')},pod-template-hash"
        cluster.run("wait", "pods", pods, "--for=delete", WAIT)
        yield
    finally:
        for name in scalers:
            cluster.run("annotate", name, f"{_KEDA_PAUSE}-")
        for name, count in copies.items():
            cluster.run("scale", name, f"--replicas={count}")
        cluster.run("annotate", *copies, f"{_COPIES_BEFORE}-")
