"""The alerts fire when they should, and they and the dashboard name metrics that exist."""

import json
import re
import shutil
import subprocess

import yaml
from prometheus_client import generate_latest

from ddz_runtime.process import metrics
from tests.deploy.conftest import ROOT

RULES = yaml.safe_load((ROOT / "k8s/chart/files/alerts.yaml").read_text())
ALERTS = [rule for group in RULES["groups"] for rule in group["rules"]]
CASES = ROOT / "tests/deploy/alert-cases.yaml"
PANELS = json.loads((ROOT / "deploy/grafana-dashboard.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel["targets"]]
MANUAL = (ROOT / "docs/monitoring.md").read_text()


def promtool(*arguments, folder):
    done = subprocess.run(["promtool", *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def offered():
    for gauge in (metrics.PLAYERS_WAITING, metrics.SHARD_TABLES, metrics.SHARD_OUTAGE):
        gauge.labels("any")
    return set(re.findall(r"^(ddz_\w+)", generate_latest().decode(), re.MULTILINE))


def test_each_alert_is_quiet_and_then_fires(tmp_path):
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(RULES))
    shutil.copy(CASES, tmp_path)
    promtool("test", "rules", CASES.name, folder=tmp_path)
    for alert in ALERTS:
        assert f"alertname: {alert['alert']}" in CASES.read_text()
        assert f"`{alert['alert']}`" in MANUAL


def test_the_dashboards_queries_parse(tmp_path):
    expressions = [query.replace("$__rate_interval", "5m") for query in QUERIES]
    rules = [{"record": f"panel:n{n}", "expr": text} for n, text in enumerate(expressions)]
    (tmp_path / "rules.yaml").write_text(
        yaml.safe_dump({"groups": [{"name": "a", "rules": rules}]})
    )
    promtool("check", "rules", "rules.yaml", folder=tmp_path)


def test_every_metric_that_is_named_exists():
    named = set(re.findall(r"ddz_\w+", " ".join([*QUERIES, *(a["expr"] for a in ALERTS)])))
    assert len(named) > 10
    assert named <= offered()


def test_the_manual_lists_every_metric():
    families = {re.sub(r"_(bucket|count|sum)$", "", name) for name in offered()}
    listed = set(re.findall(r"`(ddz_\w+)`", MANUAL))
    assert listed == {name for name in families if not name.endswith("_created")}
