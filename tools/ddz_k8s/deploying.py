"""Makes a namespace match the manifests: checks first, then removes, applies and waits."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

from ddz_k8s import backups, database_backups, stopping
from ddz_k8s.kubectl import Cluster, Refused, Resource, say
from ddz_k8s.manifests import WORKLOADS, name_of, of_kind, pod_spec
from ddz_k8s.migrating import RedisIsAway, migration
from ddz_k8s.passwords import SECRET, ensure_secret, follow_secrets, read_secret
from ddz_k8s.pods import errand, is_ready
from ddz_k8s.rollout import wait_for_rollouts
from ddz_k8s.scalers import follow_shards

# A ConfigMap that lists what was applied, so that only that is ever removed.
_INVENTORY = "ddz-inventory"
# Volumes hold data. Old pods still read old ConfigMaps and Secrets, as does `kubectl rollout undo`.
_NEVER_REMOVED = ("Namespace", "PersistentVolumeClaim", "ConfigMap", "Secret")
_VERSION_COMMANDS = {"redis": "redis-server --version", "rabbitmq": "echo $RABBITMQ_VERSION"}
_NO_SERVERS = {"DDZ_REDIS_URL": "redis://127.0.0.1:1", "DDZ_AMQP_URL": "amqp://127.0.0.1:1"}


def deploy(cluster: Cluster, resources: list[Resource]) -> None:
    _ensure_namespace(cluster)
    ensure_secret(cluster, resources)
    wanted = {name_of(one) for one in resources if one["kind"] not in _NEVER_REMOVED}
    inventory = cluster.get("configmap", _INVENTORY) or {"data": {"applied": ""}}
    dropped = sorted(set(inventory["data"]["applied"].split()) - wanted)
    _require_servers_kept(cluster, dropped)
    follow_secrets(cluster, resources)
    _require_no_downgrade(cluster, resources)
    _require_known_kinds(cluster, resources)
    cluster.send("apply", of_kind(resources, "ConfigMap", "Secret", "ServiceAccount"))
    _try_settings(cluster, resources)
    follow_shards(resources)
    if not _names_database(cluster, resources):
        _run_no_archive(resources, f"{SECRET} has no DDZ_DATABASE_URL")
    # Before applying, because KEDA refuses a workload that still has another autoscaler.
    for name in dropped:
        _remove(cluster, name)
    cluster.send("apply", [_inventory(wanted)])
    _migrate(cluster, resources)
    cluster.send("apply", resources)
    stopping.resume(cluster, "deployments")
    wait_for_rollouts(cluster, {name_of(one) for one in of_kind(resources, *WORKLOADS)})
    _warn_of_shared_nodes(cluster)


def _ensure_namespace(cluster: Cluster) -> None:
    if not cluster.get("namespace", cluster.namespace):
        levels = {f"pod-security.kubernetes.io/{k}": "restricted" for k in ("enforce", "warn")}
        metadata = {"name": cluster.namespace, "labels": levels}
        cluster.send("create", [{"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}])


def _inventory(names: set[str]) -> Resource:
    data = {"applied": "\n".join(sorted(names))}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": _INVENTORY}, "data": data}


def _require_servers_kept(cluster: Cluster, dropped: Sequence[str]) -> None:
    """A forgotten OVERLAY must not take the servers away."""
    secret = read_secret(cluster)
    for name in (name.removeprefix("service/") for name in dropped if name.startswith("service/")):
        host = rf"[@,/]{re.escape(name)}(\.{re.escape(cluster.namespace)}(\.svc[\w.]*)?)?([:/,]|$)"
        for key in ("DDZ_REDIS_URL", "DDZ_AMQP_URL", "DDZ_DATABASE_URL"):
            if re.search(host, secret.get(key, "")):
                raise Refused(
                    f"this would remove the Service {name}, which {key} in {SECRET} names. Give "
                    "the OVERLAY that was deployed; docs/backups.md says how to move to another"
                )


def _names_database(cluster: Cluster, resources: Sequence[Resource]) -> bool:
    own = [one.get("data", {}) for one in of_kind(resources, "Secret", "ConfigMap")]
    return any(values.get("DDZ_DATABASE_URL") for values in (read_secret(cluster), *own))


def _run_no_archive(resources: Sequence[Resource], reason: str) -> None:
    for one in resources:
        if name_of(one) == "deployment.apps/archive":
            one["spec"]["replicas"] = 0
            say(f"No archive will run, and so there are no ratings: {reason}")


def _require_known_kinds(cluster: Cluster, resources: list[Resource]) -> None:
    try:
        cluster.send("create", resources, "--dry-run=client", "--validate=false")
    except Refused as refused:
        if unknown := re.findall(r'no matches for kind "(\w+)"', str(refused)):
            raise Refused(
                f"this cluster has no {' or '.join(unknown)}; install the controller that the "
                "component needs, or leave the component out"
            ) from None
        raise


def _require_no_downgrade(cluster: Cluster, resources: Sequence[Resource]) -> None:
    """Neither server can read the data of a later release."""
    for server in of_kind(resources, "StatefulSet"):
        name, image = server["metadata"]["name"], pod_spec(server)["containers"][0]["image"]
        program = "redis" if backups.is_redis(server) else name
        wanted = _release(image.partition("@")[0].rpartition(":")[2])
        pod = wanted and program in _VERSION_COMMANDS and cluster.get("pod", f"{name}-0")
        if pod and is_ready(pod):
            running = _release(cluster.shell(f"{name}-0", _VERSION_COMMANDS[program]))
            if running > wanted:
                raise Refused(
                    f"{image} cannot read the data of the later release that runs now; give "
                    f"{program.upper()}_IMAGE={program}:{'.'.join(map(str, running))}"
                )


def _release(text: str) -> tuple[int, ...]:
    found = re.search(r"(\d+)\.(\d+)", text)
    return tuple(map(int, found.groups())) if found else ()


def _try_settings(cluster: Cluster, resources: Sequence[Resource]) -> None:
    """Start a gateway that has no servers. It stops at once on a bad setting or rooms file."""
    for workload in of_kind(resources, "Deployment"):
        spec = deepcopy(pod_spec(workload))
        gateway = spec["containers"][0]
        if gateway.get("args") != ["serve", "gateway"]:
            continue
        gateway["env"] = [one for one in gateway["env"] if one["name"] not in _NO_SERVERS]
        gateway["env"] += [{"name": name, "value": url} for name, url in _NO_SERVERS.items()]
        # Its start-up probe is then all that it must pass.
        for key in ("readinessProbe", "lifecycle"):
            gateway.pop(key, None)
        gateway["resources"]["requests"]["cpu"] = "50m"
        say("Trying the image, the settings and the rooms in a pod of their own")
        try:
            with errand(cluster, "trial", spec):
                return
        except Refused as refused:
            raise Refused(f"nothing was rolled out: {refused}") from None


def _migrate(cluster: Cluster, resources: list[Resource]) -> None:
    with migration(cluster, resources) as stored:
        try:
            is_needed = stored.is_needed()
        except RedisIsAway:
            # A bundled Redis that is new, or that this run mends, may still find old data.
            kinds = ("Service", "NetworkPolicy", "StatefulSet")
            cluster.send("apply", of_kind(resources, *kinds))
            servers = [one for one in of_kind(resources, "StatefulSet") if backups.is_redis(one)]
            wait_for_rollouts(cluster, set(map(name_of, servers)))
            is_needed = stored.is_needed()
        if not is_needed:
            return
        say("The stored data needs a migration, so games pause. If interrupted, run this again")
        had_database = database_backups.is_bundled(cluster)
        databases = [one for one in resources if one["metadata"]["name"] == "postgres"]
        if databases and not had_database:  # The migration cannot do without it.
            cluster.send("apply", databases)
            wait_for_rollouts(cluster, set(map(name_of, of_kind(databases, "StatefulSet"))))
        stopping.stop(cluster, stopping.services(cluster))
        name = f"{cluster.namespace}-before-migration-{backups.timestamp()}"
        if any(map(backups.is_redis, cluster.find("statefulsets"))):
            backups.back_up(cluster, Path(f"{name}.rdb"))
            if had_database:
                database_backups.back_up(cluster, Path(f"{name}.dump"))
        else:
            # The one that `ddz migrate` takes goes with its pod.
            cluster.shell(stored.pod, "ddz backup before.backup")
            backups.fetch(cluster, stored.pod, "before.backup", Path(f"{name}.backup"))
        say(f"Saved {name}.*, for going back to the old release; see docs/backups.md")
        stored.run()


def _remove(cluster: Cluster, name: str) -> None:
    say(f"Removing {name}, which is no longer in the manifests")
    try:
        cluster.run("delete", name, "--ignore-not-found")
    except Refused as refused:
        # Uninstalling a controller takes its objects with it.
        if "doesn't have a resource type" not in str(refused):
            raise


def _warn_of_shared_nodes(cluster: Cluster) -> None:
    pods = cluster.find("pods", "app.kubernetes.io/part-of=ddz,statefulset.kubernetes.io/pod-name")
    places = Counter(
        (pod["metadata"]["name"].rpartition("-")[0], pod["spec"].get("nodeName")) for pod in pods
    )
    if crowded := sorted({name for (name, _), count in places.items() if count > 1}):
        say(f"Warning: copies of {', '.join(crowded)} share a node, and cannot outlive it")
