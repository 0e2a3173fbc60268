"""`make k8s-deploy`, `k8s-loadtest`, `k8s-backup` and `k8s-restore`."""

import signal
import subprocess
import sys
import time
from pathlib import Path

from ddz_k8s import backups, deploying, load
from ddz_k8s.kubectl import Cluster, Refused, say
from ddz_k8s.variables import K8S, count, helm_options, named_cluster, number, text

_INTERRUPTED = 130


def deploy(cluster: Cluster) -> None:
    options = helm_options()
    if text("BUILD", "0") != "0":
        docker, image = text("DOCKER", "docker"), text("IMAGE")
        build = [docker, "build", "--file=deploy/Dockerfile", f"--tag={image}", "."]
        subprocess.run(build, cwd=K8S.parent, check=True)
        subprocess.run([docker, "push", image], check=True)
    deploying.deploy(cluster, options)


def loadtest(cluster: Cluster) -> None:
    limit = [f"--max-p99-ms={number('MAX_P99_MS', 250)}"] if text("MAX_P99_MS") else []
    workload = load.Workload(count("TABLES", 500), count("DURATION", 120), number("THINK", 3))
    with load.running(cluster, workload, count("PODS", 2), image=text("IMAGE")) as wait:
        logs = wait()
    if not load.report(cluster, logs, Path(f"build/loadtest-{_timestamp()}"), *limit):
        sys.exit(1)


def backup(cluster: Cluster) -> None:
    file = Path(text("FILE", f"{cluster.namespace}-{_timestamp()}.backup")).expanduser()
    if file.exists() or not file.absolute().parent.is_dir():
        raise Refused(f"FILE={file}: name a new file, in a folder that exists")
    backups.back_up(cluster, file, text("SCHEDULED"))
    say(f"Saved {file}: {file.stat().st_size:,} bytes")


def restore(cluster: Cluster) -> None:
    if bool(text("FILE")) == bool(text("SCHEDULED")):
        raise Refused("name one backup: FILE=my.backup, or SCHEDULED=latest for the volume's")
    backup = text("SCHEDULED") or backups.require_whole(Path(text("FILE")).expanduser())
    warning = f"This undoes all that has happened in {cluster.namespace} since that backup"
    answer = text("CONFIRM")
    if not answer and sys.stdin.isatty():
        answer = input(f"{warning}. To go on, type the namespace's name: ").strip()
    if answer != cluster.namespace:
        raise Refused(f"{warning}. To go on, give CONFIRM={cluster.namespace}")
    backups.restore(cluster, backup, migrates=text("MIGRATE", "1") != "0")


def _timestamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime())


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    commands = {"deploy": deploy, "loadtest": loadtest, "backup": backup, "restore": restore}
    try:
        commands[sys.argv[1]](named_cluster())
    except (Refused, OSError, subprocess.CalledProcessError) as problem:
        sys.exit(str(problem))
    except (KeyboardInterrupt, EOFError):
        sys.exit(_INTERRUPTED)
