"""Runs `ddz migrate` in a pod that has a release's image and settings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ddz_k8s.kubectl import Cluster, Refused, Resource, say
from ddz_k8s.manifests import of_kind, pod_spec
from ddz_k8s.pods import errand, idle_pod

_IS_NEEDED = 3


class RedisIsAway(Refused):
    pass


@dataclass(frozen=True)
class Migration:
    cluster: Cluster
    pod: str

    def is_needed(self) -> bool:
        status, said = self.cluster.attempt(self.pod, "ddz migrate --check")
        if status in (0, _IS_NEEDED):
            return status == _IS_NEEDED
        raise (RedisIsAway if "does not answer" in said else Refused)(said)

    def run(self) -> None:
        status, said = self.cluster.attempt(self.pod, "ddz migrate")
        if status:
            raise Refused(f"{said}\nThe services are stopped. Mend that, and run this again")
        say(said.strip().rpartition("\n")[2])  # The rest tells of a backup that goes with the pod.


@contextmanager
def migration(cluster: Cluster, resources: Sequence[Resource]) -> Iterator[Migration]:
    specs = [pod_spec(one) for one in of_kind(resources, "Deployment")]
    service = next(one for one in specs if one["containers"][0]["name"] == "ddz")
    spec = idle_pod(service)
    spec["volumes"] += service.get("volumes", [])
    for key in ("env", "envFrom", "volumeMounts"):
        spec["containers"][0].setdefault(key, []).extend(service["containers"][0].get(key, []))
    # Network policies let only pods of this name reach Redis.
    with errand(cluster, "migrate", spec, app="ddz") as pod:
        yield Migration(cluster, pod)
