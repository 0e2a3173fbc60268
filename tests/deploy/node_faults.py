"""Takes each node away in turn while tables play, and judges what the players saw."""

import json
import shlex
import subprocess
import time

from ddz_k8s import load
from ddz_k8s.kubectl import Refused, say
from ddz_k8s.variables import count, text
from tests.deploy.steps import is_ready, primaries, settle, until

LONGEST_PAUSE_SECONDS = 10
# Play goes on for this long after the node is brought back, since its return is a change too.
RETURN_SECONDS = 25
# The variables with the commands that begin and end each fault.
FAULTS = {"killed": ("KILL_NODE", "START_NODE"), "cut off": ("CUT_NODE", "HEAL_NODE")}


def named_faults():
    for begin, end in FAULTS.values():
        if bool(text(begin)) != bool(text(end)):
            raise Refused(f"give both {begin} and {end}, or neither")
    return {name: list(map(text, pair)) for name, pair in FAULTS.items() if text(pair[0])}


def break_each_node(cluster, faults, folder):
    pods = cluster.find("pods", "statefulset.kubernetes.io/pod-name")
    nodes = sorted({pod["spec"]["nodeName"] for pod in pods})
    problems = []
    for fault, commands in faults.items():
        for node in nodes:
            what = f"{node} {fault}"
            log = play_through(cluster, node, *commands)
            (folder / f"{what.replace(' ', '-')}.log").write_text(log, "utf-8")
            summary = json.loads(log.splitlines()[-1])["summary"]
            say(
                f"{what}: the longest pause was {summary['longest_pause_ms'] / 1000:.1f} s; "
                f"turns lost: {summary['lost_turns']}; violations: {summary['violations'] or 0}"
            )
            problems += [f"{what}: {problem}" for problem in judge(summary)]
    if problems:
        raise Refused("; ".join(problems))


def judge(summary):
    if not summary["moves_per_second"]:
        yield "no move was made"
    if summary["violations"]:
        yield f"violations {summary['violations']}"
    if summary["lost_turns"]:
        yield f"{summary['lost_turns']} turns were lost"
    if summary["longest_pause_ms"] > LONGEST_PAUSE_SECONDS * 1000:
        yield f"a table paused for over {LONGEST_PAUSE_SECONDS} s"


def play_through(cluster, node, take_away, bring_back):
    """Returns the load's log."""
    away = count("AWAY", 60)
    until("no two primaries share a node", lambda: has_spread_primaries(cluster))
    workload = load.Workload(count("TABLES", 20), away + RETURN_SECONDS, think=0.5)
    elsewhere = {"matchFields": [{"key": "metadata.name", "operator": "NotIn", "values": [node]}]}
    required = {
        "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [elsewhere]}
    }
    with load.running(cluster, workload, 1, affinity={"nodeAffinity": required}) as wait:
        until("the tables play", lambda: is_measuring(cluster))
        held = [pod for pod, its_node in primaries(cluster).items() if its_node == node]
        say(f"Taking {node} away for {away} s. Redis's primary there: {' '.join(held) or 'none'}")
        try:
            run(take_away, node)
            time.sleep(away)
        finally:
            run(bring_back, node)
        [log] = wait().values()
    settle(cluster)
    return log


def has_spread_primaries(cluster):
    nodes = list(primaries(cluster).values())
    return nodes and len(nodes) == len(set(nodes))


def is_measuring(cluster):
    pods = filter(is_ready, cluster.find("pods", "job-name=loadtest"))
    return any("measuring" in cluster.run("logs", pod["metadata"]["name"]) for pod in pods)


def run(command, node):
    if subprocess.run(f"{command} {shlex.quote(node)}", shell=True).returncode:
        raise Refused(f"`{command} {node}` failed")
