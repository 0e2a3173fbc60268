"""Takes a snapshot of the bundled Redis, and puts one back."""

import hashlib
import re
import time
from binascii import crc_hqx
from pathlib import Path

from ddz_k8s import stopping
from ddz_k8s.kubectl import Cluster, Refused, Resource, say
from ddz_k8s.manifests import pod_spec
from ddz_k8s.migrating import migration
from ddz_k8s.pods import errand, idle_pod, is_ready
from ddz_k8s.rollout import wait_for_rollouts

_REDIS_NAMES = ("redis", "redis-cluster")
# The hash tag under which a Cluster keeps all but live tables.
_HOME_TAG = "home"
_HOME_SLOT = crc_hqx(_HOME_TAG.encode(), 0) % 16384
_WORK_QUEUE = re.compile(r"^([\w-]+\.(?:table|matchmaking|bot)(?:\.\d+)?)\s+[1-9]", re.MULTILINE)


def timestamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime())


def is_redis(workload: Resource) -> bool:
    """Whether it is a bundled one. A chart's may have the same label."""
    labels = workload["spec"]["template"]["metadata"]["labels"]
    is_ours = re.fullmatch("redis(-[a-z])?", workload["metadata"]["name"])
    return bool(is_ours) and labels.get("app.kubernetes.io/name") in _REDIS_NAMES


def primary(cluster: Cluster) -> str:
    """Of a Cluster, home's. Its other primaries answer MOVED."""
    selector = f"app.kubernetes.io/name in ({','.join(_REDIS_NAMES)})"
    pods = [pod["metadata"]["name"] for pod in cluster.find("pods", selector) if is_ready(pod)]
    question = f"redis-cli role | head -n 1; redis-cli exists '{{{_HOME_TAG}}}' || true"
    found = [pod for pod in pods if cluster.shell(pod, question).split() == ["master", "0"]]
    if len(found) != 1:
        raise Refused(f"{len(found)} pods of Redis answer as the primary; try again in a moment")
    return str(found[0])


def back_up(cluster: Cluster, file: Path) -> None:
    _bundled_redis(cluster)
    pod, snapshot = primary(cluster), f"/data/backup-{time.time_ns()}.rdb"
    try:
        cluster.shell(pod, f"redis-cli --rdb {snapshot}")
        fetch(cluster, pod, snapshot, file)
    finally:
        cluster.shell(pod, f"rm -f {snapshot}")


def fetch_scheduled(cluster: Cluster, which: str, file: Path) -> str:
    """Copy out one that a CronJob made, by its name or as `latest`, and return its name.

    It is the database's if the file's name ends in .dump.
    """
    cron_job = "ddz-database-backup" if file.suffix == ".dump" else "ddz-backup"
    job = cluster.get("cronjob", cron_job)
    if not job:
        raise Refused("no backups are scheduled; deploy with COMPONENTS=backups")
    spec = idle_pod(pod_spec(job["spec"]["jobTemplate"]), f"{cron_job}s")
    with errand(cluster, "fetch", spec) as pod:
        names = [name for name in cluster.shell(pod, "ls").split() if name.startswith("ddz-")]
        name = names[-1] if which == "latest" and names else which
        if name not in names:
            raise Refused(f"no scheduled backup is {which}; there are: {' '.join(names) or 'none'}")
        fetch(cluster, pod, name, file)
    return name


def fetch(cluster: Cluster, pod: str, path: str, file: Path) -> None:
    unfinished = file.with_name(f"{file.name}.unfinished")
    # It holds accounts, and the hands of games under way.
    unfinished.touch(0o600)
    try:
        cluster.download(pod, path, unfinished)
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
        raise Refused("the snapshot was damaged on its way; try again")


def require_snapshot(file: Path) -> None:
    with file.open("rb") as source:
        if not source.read(6).startswith((b"REDIS", b"VALKEY")):
            raise Refused(
                f"{file} is no backup of Redis or PostgreSQL; if it is compressed, unpack it first"
            )


def restore(cluster: Cluster, file: Path) -> None:
    """It works on the volumes, so that it can mend a Redis that no longer starts."""
    servers = _bundled_redis(cluster)
    say(f"Checking {file}")
    with errand(cluster, "check", idle_pod(pod_spec(servers[0]))) as pod:
        put(cluster, file, pod, "restore.rdb")
        try:
            cluster.shell(pod, "redis-check-rdb restore.rdb")
        except Refused:
            raise Refused(
                f"nothing was changed: {file} is damaged, or is from a later release of Redis"
            ) from None
    say("Stopping ddz and Redis. If this is interrupted, run it again")
    services = stopping.services(cluster)
    stopping.stop(cluster, services)
    stopping.stop(cluster, servers)
    aside = f"before-restore-{timestamp()}"
    for server in servers:
        for number in range(stopping.copies_of(server)):
            name = f"{server['metadata']['name']}-{number}"
            say(f"Replacing the data of {name}, which goes to /data/{aside}")
            with errand(cluster, "restore", idle_pod(pod_spec(server), f"data-{name}")) as pod:
                _replace_data(cluster, pod, file, aside)
    _purge_commands(cluster)
    wait_for_rollouts(cluster, stopping.resume(cluster, "statefulsets"))
    with migration(cluster, services) as stored:
        if stored.is_needed():
            stored.run()
    wait_for_rollouts(cluster, stopping.resume(cluster, "deployments"))


def _replace_data(cluster: Cluster, pod: str, file: Path, aside: str) -> None:
    """Every copy of home gets the snapshot, so it does not matter which becomes the primary."""
    script = (
        f"mkdir {aside}; for old in appendonlydir appendonly.aof dump.rdb; do "
        f"[ ! -e $old ] || mv $old {aside}; done"
    )
    if holds_home(cluster.shell(pod, "[ ! -e nodes.conf ] || cat nodes.conf")):
        put(cluster, file, pod, "restore.rdb")
        # With `appendonly yes`, Redis ignores a dump.rdb.
        script += "; mv restore.rdb appendonly.aof"
    cluster.shell(pod, f"{script}; sync .")


def holds_home(nodes_conf: str) -> bool:
    """Whether this node or its primary has home's slot. Only a Cluster has the file."""
    nodes = {line.split()[0]: line.split() for line in nodes_conf.splitlines() if "@" in line}
    if not nodes:
        return True
    me = next(fields for fields in nodes.values() if "myself" in fields[2])
    owner = nodes.get(me[3], me)
    ranges = [slots.split("-") for slots in owner[8:] if not slots.startswith("[")]
    return any(int(ends[0]) <= _HOME_SLOT <= int(ends[-1]) for ends in ranges)


def _bundled_redis(cluster: Cluster) -> list[Resource]:
    servers = [one for one in cluster.find("statefulsets") if is_redis(one)]
    if not servers:
        raise Refused(
            f"the namespace {cluster.namespace} has no bundled Redis; for your own, see "
            "docs/backups.md"
        )
    return servers


def put(cluster: Cluster, file: Path, pod: str, path: str) -> None:
    cluster.upload(file, pod, path)
    _require_same(cluster, pod, path, file)


def _purge_commands(cluster: Cluster) -> None:
    """Those still queued were meant for the data that has been replaced."""
    brokers = cluster.find("pods", "app.kubernetes.io/name=rabbitmq,app.kubernetes.io/part-of=ddz")
    for pod in [pod["metadata"]["name"] for pod in brokers if is_ready(pod)][:1]:
        listed = cluster.shell(pod, "rabbitmqctl --silent list_queues name messages")
        for queue in _WORK_QUEUE.findall(listed):
            cluster.shell(pod, f"rabbitmqctl purge_queue {queue}")
