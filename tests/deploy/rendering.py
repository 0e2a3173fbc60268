"""Renders the chart as `helm template` does, or as Helm does when it sees a cluster."""

import json
import re
import shutil
import subprocess
from base64 import b64decode, b64encode
from functools import cache

import yaml

from ddz_k8s.variables import K8S

CHART = K8S / "chart"
# In a copy of the chart, this takes `lookup`'s place, and finds objects in a file.
LOOKUP = """
{{- define "find" }}
  {{- $found := ternary (dict "items" list) dict (eq (index . 3) "") }}
  {{- range (mustFromJson `OBJECTS`) }}
    {{- if and (eq .kind (index $ 1)) (eq .metadata.name (index $ 3)) }}{{ $found = . }}{{ end }}
  {{- end }}
  {{- toJson $found }}
{{- end }}
"""


class HelmRefused(Exception):
    pass


def run_helm(*arguments):
    done = subprocess.run(["helm", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise HelmRefused(done.stdout + done.stderr)
    return done.stdout


def render(overlay, *options, chart=CHART):
    values = f"--values={K8S / 'values' / overlay}.yaml"
    text = run_helm("template", "ddz", chart, "--namespace=games", values, *options)
    return [one for one in yaml.load_all(text, yaml.CSafeLoader) if one]


rendered = cache(render)


def render_beside(live, folder, overlay, *options):
    """As in a namespace that holds the objects `live`."""
    chart = shutil.copytree(CHART, folder / "chart", dirs_exist_ok=True)
    for file in (chart / "templates").iterdir():
        call = r'lookup ("[\w/]+" "\w+" \S+ (?:""|\.|\((?:[^()]|\([^()]*\))*\)))'
        file.write_text(re.sub(call, r'(include "find" (list \1) | fromJson)', file.read_text()))
    (chart / "templates/_find.tpl").write_text(LOOKUP.replace("OBJECTS", json.dumps(live)))
    return render(overlay, *options, chart=chart)


def of_kind(objects, *kinds):
    return {one["metadata"]["name"]: one for one in objects if one["kind"] in kinds}


def values_under(key, tree):
    """Every value of that key, at any depth."""
    if isinstance(tree, dict):
        if key in tree:
            yield tree[key]
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from values_under(key, branch)


def pods_of(objects):
    return [*values_under("template", objects), *of_kind(objects, "Pod").values()]


def secret_of(objects):
    [secret] = of_kind(objects, "Secret").values()
    return {key: b64decode(value).decode() for key, value in secret["data"].items()}


def a_secret(name="ddz-secrets", **values):
    data = {key: b64encode(value.encode()).decode() for key, value in values.items()}
    return {"kind": "Secret", "metadata": {"name": name, "uid": "1"}, "data": data}
