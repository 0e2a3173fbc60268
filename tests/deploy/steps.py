"""What `make k8s-test` does to a deployment, and how it looks at the result."""

import re
import time

from ddz_k8s import backups
from ddz_k8s.kubectl import Refused, say
from ddz_k8s.pods import WAIT

PATIENCE_SECONDS = 300
READ_METRICS = (
    "import urllib.request; "
    "print(urllib.request.urlopen('http://127.0.0.1:9000/metrics').read().decode())"
)
SIGN_UP = (
    "from urllib.request import *; urlopen(Request('http://gateway/api/players', "
    "b'{\"name\": \"Lin\"}', {'Content-Type': 'application/json'}))"
)


def until(what, condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise Refused(f"gave up waiting until {what}")
        time.sleep(2)
    return found


def is_ready(pod):
    conditions = pod["status"].get("conditions", [])
    return any(one["type"] == "Ready" and one["status"] == "True" for one in conditions)


def primaries(cluster):
    """The node of each of Redis's primaries, by its pod's name."""
    pods = cluster.find("pods", "app.kubernetes.io/name in (redis,redis-cluster)")
    nodes = {pod["metadata"]["name"]: pod["spec"]["nodeName"] for pod in pods if is_ready(pod)}
    return {
        pod: node
        for pod, node in nodes.items()
        if cluster.run("exec", pod, "--", "redis-cli", "role").startswith("master")
    }


def pods_of(cluster, service):
    pods = cluster.find("pods", f"app.kubernetes.io/component={service}")
    return [pod["metadata"]["name"] for pod in pods]


def metric(cluster, pod, name):
    text = cluster.run("exec", pod, "--", "python", "-c", READ_METRICS)
    return float(re.search(rf"^{name} (\S+)", text, re.MULTILINE)[1])


def check(cluster):
    """The verdict of `ddz check`, and its count of live tables. Raises if it finds a problem."""
    verdict = cluster.run("exec", pods_of(cluster, "table")[0], "--", "ddz", "check")
    verdict = verdict.splitlines()[-1]
    return verdict, int(re.search(r"live tables: ([\d,]+)", verdict)[1].replace(",", ""))


def expect_play(cluster, least_tables):
    """Every worker commits moves, and enough tables are live."""
    for worker in pods_of(cluster, "table"):

        def moves(worker=worker):
            return metric(cluster, worker, "ddz_moves_total")

        before = moves()
        until(f"{worker} has made a move", lambda moves=moves, before=before: moves() > before, 90)
    until(f"{least_tables} tables play", lambda: check(cluster)[1] >= least_tables, 60)


def settle(cluster):
    def is_settled(workload):
        status, counts = workload["status"], ("replicas", "updatedReplicas", "availableReplicas")
        return status.get("observedGeneration") == workload["metadata"]["generation"] and all(
            status.get(count, 0) == workload["spec"]["replicas"] for count in counts
        )

    workloads = "statefulsets,deployments"
    until("every pod is ready", lambda: all(map(is_settled, cluster.find(workloads))))


def scale(cluster, count):
    cluster.run("scale", "deployment/table", f"--replicas={count}")
    settle(cluster)


def restart_all(cluster):
    cluster.run("rollout", "restart", "deployment")
    settle(cluster)


def delete_pod(cluster, name):
    cluster.run("delete", "pod", name, WAIT)
    until(f"{name} is back", lambda: (pod := cluster.get("pod", name)) and is_ready(pod))


def delete_primary(cluster):
    [old] = primaries(cluster)
    delete_pod(cluster, old)
    [new] = primaries(cluster)
    if new == old:
        raise Refused(f"{old} came back as the primary")
    [timer] = pods_of(cluster, "timer")
    until("both replicas are in step", lambda: metric(cluster, timer, "ddz_redis_replicas") == 2)
    say(f"        {new} took over from {old}")


def delete_queue_leader(cluster):
    command = "rabbitmqctl --silent list_queues name leader members"
    listed = cluster.run("exec", "rabbitmq-0", "--", *command.split())
    row = next(line for line in listed.splitlines() if re.match(r"ddz\.table\b", line))
    leader, *members = re.findall(r"rabbit@(rabbitmq-\d)", row)
    if len(members) != 3:
        raise Refused(f"the table queue is not on all three nodes: {row}")
    delete_pod(cluster, leader)


def back_up_and_restore(cluster, folder):
    """A sign-up before each kind of backup is kept, and one after it is undone."""

    def sign_up():
        cluster.run("exec", pods_of(cluster, "table")[0], "--", "python", "-c", SIGN_UP)
        return check(cluster)[0]

    backed_up = sign_up()
    backups.back_up(cluster, folder / "by-hand.backup")
    backups.require_whole(folder / "by-hand.backup")
    cluster.run("create", "job", "backup-now", "--from=cronjob/ddz-backup")
    cluster.run("wait", "job/backup-now", "--for=condition=Complete", WAIT)
    backups.back_up(cluster, folder / "scheduled.backup", "latest")
    changed = sign_up()
    backups.restore(cluster, folder / "scheduled.backup")
    restored = check(cluster)[0]
    if restored != backed_up or restored == changed:
        raise Refused(f"the backup had {backed_up!r}, and the restore gave {restored!r}")
    say(f"restored: {restored}")


STEPS = {
    "dev": {
        "start with 1 table worker": lambda cluster: None,
        "scale to 4": lambda cluster: scale(cluster, 4),
        "scale to 2": lambda cluster: scale(cluster, 2),
        "restart every Deployment": restart_all,
        "delete the Redis pod": lambda cluster: delete_pod(cluster, "redis-0"),
        "delete the RabbitMQ pod": lambda cluster: delete_pod(cluster, "rabbitmq-0"),
        "delete the PostgreSQL pod": lambda cluster: delete_pod(cluster, "postgres-0"),
    },
    "ha": {
        "start": lambda cluster: None,
        "delete the Redis primary's pod": delete_primary,
        "delete a Sentinel's pod": lambda cluster: delete_pod(cluster, "sentinel-0"),
        "delete the new primary's pod": delete_primary,
        "delete the pod that leads the table queue": delete_queue_leader,
    },
}
