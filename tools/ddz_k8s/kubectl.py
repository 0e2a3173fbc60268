"""Runs kubectl against one deployment of one cluster."""

from __future__ import annotations

import json
import subprocess
from dataclasses import dataclass
from typing import Any

# A Kubernetes object, as JSON.
Resource = dict[str, Any]


class Refused(Exception):
    """With one line that says what to change."""


def say(line: str) -> None:
    print(line, flush=True)


@dataclass(frozen=True)
class Cluster:
    context: str
    namespace: str
    name_prefix: str = ""

    def named(self, name: str) -> str:
        return f"{self.name_prefix}-{name}" if self.name_prefix else name

    def run(self, *arguments: str, **streams: Any) -> str:
        """Returns what it printed, unless `streams` gives it a `stdout`."""
        command = ["kubectl", f"--context={self.context}", f"--namespace={self.namespace}"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        done = subprocess.run([*command, *arguments], **streams)
        output: str = (done.stdout or b"").decode(errors="replace")
        if done.returncode:
            said = output + (done.stderr or b"failed").decode(errors="replace")
            raise Refused(f"kubectl {' '.join(arguments)}: {said.strip()}")
        return output

    def get(self, *what: str) -> Resource | None:
        """Also None for a kind that the cluster lacks, such as KEDA's."""
        try:
            listed = self.run("get", *what, "--ignore-not-found", "--output=json")
        except Refused as refused:
            # Not by `kubectl api-resources`, which fails while any of the cluster's APIs is down.
            if "doesn't have a resource type" in str(refused):
                return None
            raise
        found: Resource | None = json.loads(listed or "null")
        return found

    def find(self, kinds: str, selector: str = "") -> list[Resource]:
        """All of ddz's that are not being deleted."""
        ours = f"--selector=app.kubernetes.io/part-of={self.named('ddz')},{selector}".rstrip(",")
        listed = (self.get(kinds, ours) or {}).get("items", [])
        return [one for one in listed if "deletionTimestamp" not in one["metadata"]]

    def create(self, resource: Resource) -> None:
        self.run("create", "--filename=-", input=json.dumps(resource).encode())
