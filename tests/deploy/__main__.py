"""`make k8s-test`: break a scratch deployment while its tables play, and then restore it."""

import secrets
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from ddz_k8s import backups, load
from ddz_k8s.deploying import deploy
from ddz_k8s.kubectl import Refused, say
from ddz_k8s.variables import COMPONENTS, count, helm_options, named_cluster, text
from tests.deploy import node_faults
from tests.deploy.steps import STEPS, back_up_and_restore, check, expect_play

PODS = 2
# Long turns, or the generator would take a table for stuck while RabbitMQ's pod starts.
LONG_TURNS = "--set=settings.DDZ_BID_SECONDS=90,settings.DDZ_PLAY_SECONDS=90"


def break_pods(cluster, steps, folder):
    tables, seconds = count("TABLES", 60), count("DURATION", 240)
    least_tables = PODS * tables * 5 // 6
    with load.running(cluster, load.Workload(tables, seconds, think=1), PODS) as wait:
        began = time.monotonic()
        for name, step in steps.items():
            step(cluster)
            expect_play(cluster, least_tables)
            elapsed = time.monotonic() - began
            say(f"{elapsed:4.0f} s  {name}: at least {least_tables} tables play")
            if elapsed > seconds:
                raise Refused(f"the load ended before the steps; give a DURATION above {seconds}")
        logs = wait()
    if not load.report(cluster, logs, folder):
        raise Refused("not every game ended well")
    ours = cluster.find("pods", "app.kubernetes.io/name=ddz")
    if any(pod["status"]["containerStatuses"][0]["restartCount"] for pod in ours):
        raise Refused("a service crashed, or failed its liveness probe")


def keep_evidence(cluster, folder):
    """As much as can be had of a cluster that may be broken."""
    commands = {
        "pods.txt": ("describe", "pods"),
        "events.txt": ("get", "events", "--sort-by=.lastTimestamp"),
    }
    with suppress(Refused):
        say(cluster.run("get", "pods"))
        for pod in cluster.find("pods"):
            name = pod["metadata"]["name"]
            commands[f"{name}.log"] = ("logs", name, "--timestamps")
            if any(one["restartCount"] for one in pod["status"].get("containerStatuses", [])):
                commands[f"{name}.previous.log"] = ("logs", name, "--timestamps", "--previous")
    for file, command in commands.items():
        with suppress(Refused):
            (folder / file).write_text(cluster.run(*command), "utf-8")
    with suppress(Refused):
        backups.back_up(cluster, folder / "at-failure.backup")
    say(f"Logs, events and a backup are in {folder}")


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cluster, options = named_cluster(f"ddz-test-{secrets.token_hex(4)}"), helm_options()
    overlay, faults = text("OVERLAY", "dev"), node_faults.named_faults()
    if cluster.name_prefix:
        raise Refused("the test has a namespace of its own, so leave NAME_PREFIX out")
    allowed = ("ha", "cluster") if faults else STEPS
    if overlay not in allowed:
        raise Refused(f"OVERLAY={overlay}: for this test, give {' or '.join(allowed)}")
    folder = Path("build") / cluster.namespace
    folder.mkdir(parents=True)
    say(f"Testing {overlay} in the namespace {cluster.namespace} of {cluster.context}")
    try:
        if faults:
            deploy(cluster, [*options, "--set=leastNodes=3"])
            node_faults.break_each_node(cluster, faults, folder)
        else:
            deploy(cluster, [*options, f"--set={COMPONENTS['small']}", LONG_TURNS])
            break_pods(cluster, STEPS[overlay], folder)
        verdict, live_tables = check(cluster)
        say(verdict)
        if live_tables:
            raise Refused("not every game ended")
        back_up_and_restore(cluster, folder)
    except Exception:
        keep_evidence(cluster, folder)
        raise
    finally:
        if text("KEEP", "0") == "0":
            cluster.run("delete", "namespace", cluster.namespace, "--ignore-not-found")
    say("passed")


if __name__ == "__main__":
    try:
        main()
    except Refused as refused:
        sys.exit(f"FAILED: {refused}")
