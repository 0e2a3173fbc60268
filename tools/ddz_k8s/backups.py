"""Runs `ddz backup` and `ddz restore` in a temporary pod, and carries the file."""

from __future__ import annotations

import gzip
import zlib
from pathlib import Path

from ddz_k8s.kubectl import Cluster, Refused, say
from ddz_k8s.pods import WAIT, download, temporary_pod, upload
from ddz_k8s.stopping import services_stopped

# A network policy may let a new pod in late. The check exits with 3 if a migration is needed.
_WAIT_FOR_REDIS = """for try in 1 2 3 4 5; do
    ddz migrate --check >/dev/null 2>&1; case $? in 0|3) break; esac; sleep 3
done; exec ddz "$@" 2>&1"""


def back_up(cluster: Cluster, file: Path, scheduled: str = "") -> None:
    """A new one; or the one on the backups' volume that `scheduled` names."""
    with temporary_pod(cluster, with_backups=bool(scheduled)) as pod:
        path = _on_volume(cluster, pod, scheduled) if scheduled else "new.backup"
        if not scheduled:
            _run_ddz(cluster, pod, "backup", path)
        download(cluster, pod, path, file)


def require_whole(file: Path) -> Path:
    """So that the services are not stopped for a file that `ddz restore` would refuse."""
    with file.open("rb") as source:
        if source.read(5) in (b"REDIS", b"VALKE", b"PGDMP"):
            raise Refused(f"{file} is a server's own file; restore it with the make of ddz 0.2.0")
    try:
        with gzip.open(file) as source:
            while source.read(1 << 20):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refused(f"{file} is damaged, or is no backup of ddz; nothing was changed") from None
    return file


def restore(cluster: Cluster, backup: Path | str, migrates: bool = True) -> None:
    """`backup` is a file of this machine, or the name of one on the backups' volume."""
    with temporary_pod(cluster, with_backups=isinstance(backup, str)) as pod:
        if isinstance(backup, str):
            path = _on_volume(cluster, pod, backup)
        else:
            upload(cluster, backup, pod, path := "given.backup")
        say("Stopping the services. If this is interrupted, run it again")
        with services_stopped(cluster):
            _run_ddz(cluster, pod, "restore", path, "--replace")
            if not migrates:
                return
            _run_ddz(cluster, pod, "migrate", "--backup-dir", ".")
        ours = f"--selector=app.kubernetes.io/part-of={cluster.named('ddz')}"
        cluster.run("rollout", "status", "deployments", ours, WAIT)
        _run_ddz(cluster, pod, "check")


def _run_ddz(cluster: Cluster, pod: str, *arguments: str) -> None:
    try:
        cluster.run("exec", pod, "--", "sh", "-c", _WAIT_FOR_REDIS, "sh", *arguments, stdout=None)
    except Refused as refused:
        raise Refused(f"ddz {arguments[0]} failed: {str(refused).rpartition(': ')[2]}") from None


def _on_volume(cluster: Cluster, pod: str, which: str) -> str:
    listed = cluster.run("exec", pod, "--", "ls", "-t", "/backups").split()
    names = [name for name in listed if name.endswith(".backup")]
    name = names[0] if which == "latest" and names else which
    if name not in names:
        raise Refused(f"the volume has no backup {which}; it has: {' '.join(names) or 'none'}")
    say(f"Using {name}")
    return f"/backups/{name}"
