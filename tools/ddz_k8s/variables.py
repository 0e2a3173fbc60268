"""The variables that `make` hands on. docs/operations.md lists them."""

import math
import os
import re
from pathlib import Path

from ddz_k8s.kubectl import Cluster, Refused

K8S = Path(__file__).resolve().parents[2] / "k8s"
_WORKERS = ("matchmaking", "table", "timer", "bot", "archive")
_HEAVY = ("services.gateway", "services.table", "services.bot", "redis", "rabbitmq", "postgres")
# The chart's values that each name in COMPONENTS sets.
COMPONENTS = {
    "backups": "backups.enabled=true",
    "gateway-api": "route.enabled=true",
    "hpa": "services.table.autoscaler.by=cpu,services.bot.autoscaler.by=cpu",
    "hpa-gateway": "services.gateway.autoscaler.by=cpu",
    "ingress": "ingress.enabled=true",
    "keda": "services.table.autoscaler.by=queue",
    "network-policies": "networkPolicies.enabled=true",
    "postgres": "postgres.layout=single",
    "private-ca": "privateCaSecret=ddz-ca",
    "prometheus": "prometheus.enabled=true",
    "rabbitmq": "rabbitmq.layout=single",
    "rabbitmq-ha": "rabbitmq.layout=cluster",
    "redis": "redis.layout=single",
    "redis-cluster": "redis.layout=cluster,redis.storage=8Gi",
    "redis-ha": "redis.layout=sentinel,redis.storage=8Gi",
    "small": ",".join(
        [f"services.{name}.replicas=1" for name in _WORKERS]
        + [f"{name}.resources.requests.cpu=50m" for name in _HEAVY]
    ),
}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise Refused(f"{name}={text(name)} is not a number, such as {default:g}")
    return value


def count(name: str, default: int) -> int:
    value = number(name, default)
    if value < 1 or value != int(value):
        raise Refused(f"{name}={text(name)} is not a whole number above 0, such as {default}")
    return int(value)


def named_cluster(namespace: str = "") -> Cluster:
    """The present context is never assumed: it may be somebody's production."""
    if not text("CONTEXT"):
        raise Refused(
            "name the cluster: CONTEXT=my-cluster (`kubectl config get-contexts` lists them)"
        )
    return Cluster(text("CONTEXT"), namespace or text("NAMESPACE", "ddz"), text("NAME_PREFIX"))


def helm_options() -> list[str]:
    options = [_values_file(text("OVERLAY", "dev"))]
    for name in text("COMPONENTS").replace(",", " ").split():
        if name not in COMPONENTS:
            raise Refused(
                f"COMPONENTS takes {', '.join(COMPONENTS)}. For {name}, write values in a "
                "file and give VALUES=FILE; k8s/chart/values.yaml lists them"
            )
        options.append(f"--set={COMPONENTS[name]}")
    options += map(_values_file, text("VALUES").split())
    for server in ("redis", "rabbitmq", "postgres"):
        if image := text(f"{server.upper()}_IMAGE"):
            options.append(f"--set-string={server}.image={image}")
    if prefix := text("NAME_PREFIX"):
        options.append(f"--set-string=namePrefix={prefix}")
    named = re.fullmatch(r"([^@]+?)(?::([\w.-]+))?(?:@(.+))?", text("IMAGE"))
    if not (named and (named[2] or named[3])):
        raise Refused("name the image, with a tag: IMAGE=registry.example/ddz:1")
    parts = zip(("repository", "tag", "digest"), named.groups(""))  # noqa: B905 (Python 3.9)
    return options + [f"--set-string=image.{part}={value}" for part, value in parts]


def _values_file(name: str) -> str:
    for file in (K8S / f"values/{name}.yaml", Path(name).expanduser()):
        if file.is_file():
            return f"--values={file}"
    raise Refused(
        f"{name} is neither in k8s/values nor a file of values. For a Kustomize overlay of your "
        "own, CHANGELOG.md has the way to the chart"
    )
