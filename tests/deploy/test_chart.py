"""What the chart renders with no cluster in sight, as for Argo CD."""

import json
import re
import tomllib
from functools import cache

import pytest
import yaml
from kubernetes_validate import validate

from ddz_k8s.variables import K8S
from ddz_launcher.services import ALL_SERVICES, CONSOLE
from ddz_runtime.bus.queues import table_queue
from ddz_runtime.config.settings import Settings
from tests.deploy.conftest import ROOT
from tests.deploy.rendering import (
    CHART,
    HelmRefused,
    of_kind,
    pods_of,
    render,
    rendered,
    run_helm,
    secret_of,
    values_under,
)

KUBERNETES = "1.32"
SERVICES = {*ALL_SERVICES, CONSOLE}
PAGES = ("operations", "high-availability", "backups", "monitoring", "support", "history")
# Their schemas come with the controllers, and not with Kubernetes.
CUSTOM_GROUPS = ("keda.sh/", "monitoring.coreos.com/", "gateway.networking.k8s.io/")
OWN_SECRET = "--set=existingSecret=mine"
HOST = "--set=host=ddz.example.com"
DEV = ("dev", HOST, "--set=ingress.enabled=true,services.gateway.autoscaler.by=cpu")
HA = (
    "ha",
    HOST,
    "--set=route.enabled=true,route.gatewayClass=any,prometheus.enabled=true",
    "--set=privateCaSecret=ca,rooms=any,forbiddenWords=any,proxy.namespace=edge",
)
CLUSTER = ("cluster", "--set=services.table.autoscaler.by=queue,settings.DDZ_NAMESPACE=club")
BUILDS = {"dev": DEV, "ha": HA, "cluster": CLUSTER, "prod": ("prod",)}
every_build = pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)


@cache
def fits_its_schema(manifest):
    """Cached, because each check loads all the schemas and the builds share many objects."""
    validate(json.loads(manifest), KUBERNETES, strict=True)


def selects(selector, labels):
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(rule["key"]) in rule["values"] for rule in selector.get("matchExpressions", [])
    )


def test_it_passes_the_linter_and_has_ddzs_version():
    run_helm("lint", "--strict", CHART)
    chart = yaml.safe_load((CHART / "Chart.yaml").read_text())
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert chart["version"] == chart["appVersion"] == version


@every_build
def test_it_fits_the_schemas(build):
    for one in rendered(*build):
        if not one["apiVersion"].startswith(CUSTOM_GROUPS):
            fits_its_schema(json.dumps(one))


def test_the_schemas_notice_a_misspelt_field():
    deployment = of_kind(rendered("prod"), "Deployment")["table"]
    with pytest.raises(Exception, match="replica"):
        validate({**deployment, "spec": {**deployment["spec"], "replica": 1}}, KUBERNETES, True)


@every_build
def test_every_pod_is_restricted_and_bounded_and_has_what_it_mounts(build):
    objects = rendered(*build)
    for pod in (pod["spec"] for pod in pods_of(objects)):
        assert pod["securityContext"]["runAsNonRoot"]
        assert pod["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
        assert pod["enableServiceLinks"] is False
        [container] = pod["containers"]
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
        assert container["resources"]["limits"]["memory"]
        volumes = {"data", *(one["name"] for one in pod.get("volumes", []))}
        assert {one["name"] for one in container.get("volumeMounts", [])} <= volumes
        maps = {one["name"] for one in values_under("configMap", pod)}
        assert maps <= set(of_kind(objects, "ConfigMap"))


def test_each_service_runs_our_image_and_no_probe_depends_on_the_servers():
    objects = render("prod", "--set=image.repository=example:5000/ours,image.tag=20270131")
    services = of_kind(objects, "Deployment")
    assert set(services) == SERVICES
    for name in SERVICES:
        [container] = services[name]["spec"]["template"]["spec"]["containers"]
        assert container["args"] == ["serve", name]
        probes = [container[f"{kind}Probe"] for kind in ("startup", "liveness", "readiness")]
        assert [probe["httpGet"]["path"] for probe in probes] == [*["/healthz"] * 2, "/startedz"]
    assert set(values_under("image", objects)) == {"example:5000/ours:20270131"}


def test_with_ones_own_secret_it_renders_alike_and_a_new_image_gets_a_new_migration():
    first = render("ha", OWN_SECRET)
    assert first == render("ha", OWN_SECRET)
    assert not of_kind(first, "Secret")
    later = render("ha", OWN_SECRET, "--set=image.tag=later")
    [(name, job)] = of_kind(first, "Job").items()
    assert "annotations" not in job["metadata"]
    assert name not in of_kind(later, "Job")
    assert of_kind(first, "StatefulSet") == of_kind(later, "StatefulSet")


@pytest.mark.parametrize("build", [DEV, HA, CLUSTER], ids=lambda build: build[0])
def test_new_passwords_give_urls_that_ddz_takes_and_cannot_be_applied_over_older_ones(build):
    objects = rendered(*build)
    secret = secret_of(objects)
    urls = ("redis_url", "amqp_url", "database_url", "loadtest_key")
    Settings(**{name: secret[f"DDZ_{name.upper()}"] for name in urls})
    hosts = re.findall(r"[@,]([\w-]+)(?:\.games)?:\d", " ".join(secret.values()))
    assert set(hosts) - {"amqp"} <= set(of_kind(objects, "Service"))
    read = {one["key"] for one in values_under("secretKeyRef", objects)}
    assert read - set(secret) == {"DDZ_CONSOLE_SETUP_KEY"}
    assert of_kind(objects, "Secret")["ddz-secrets"]["immutable"]


@pytest.mark.parametrize(
    ("change", "restarted"),
    [
        ("settings.DDZ_BID_SECONDS=20", SERVICES),
        ("rooms=other", SERVICES),
        ("secretVersion=2", SERVICES),
        ("forbiddenWords=other", {"gateway"}),
    ],
)
def test_a_change_restarts_the_pods_that_read_it(change, restarted):
    before, after = (
        of_kind(objects, "Deployment", "StatefulSet")
        for objects in (rendered(*HA), render(*HA, f"--set={change}"))
    )
    assert {name for name in before if before[name] != after[name]} == restarted


def test_settings_reach_ddz_as_they_were_typed(tmp_path):
    file = tmp_path / "mine.yaml"
    typed = {"DDZ_KEEP_GAMES_COUNT": "1000000", "DDZ_DEAL_SECONDS": "0.5", "DDZ_KEEP_BACKUPS": "0"}
    typed |= {"DDZ_REDIS_MAY_LOSE_DATA": "false", "OTEL_SERVICE_NAME": "斗地主"}
    file.write_text("settings:\n" + "".join(f"  {k}: {v}\n" for k, v in typed.items()), "utf-8")
    objects = render("dev", f"--values={file}")
    assert of_kind(objects, "ConfigMap")["ddz-settings"]["data"].items() >= typed.items()
    assert not of_kind(objects, "CronJob")


@every_build
def test_by_default_data_is_backed_up_and_kept_and_no_proxy_is_trusted(build):
    objects = rendered(*build)
    assert set(of_kind(objects, "CronJob")) == {"ddz-backup"}
    for one in of_kind(objects, "PersistentVolumeClaim", "Secret").values():
        assert one["metadata"]["annotations"]["helm.sh/resource-policy"] == "keep"
    assert not list(values_under("DDZ_TRUSTED_PROXIES", objects))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("redis.layuot=single", "layuot"),
        ("settings.BID_SECONDS=1", "BID_SECONDS"),
        ("settings.DDZ_REDIS_URL=redis://own", "is a secret"),
        ("settings.DDZ_PORT=80", "is fixed"),
        ("redis.layout=external", "set existingSecret"),
        ("ingress.enabled=true", "needs the value host"),
        ("route.enabled=true,host=a.example", "either route.parentRefs"),
    ],
)
def test_a_mistake_is_named(change, said):
    with pytest.raises(HelmRefused, match=said):
        render("dev", f"--set={change}")


def test_keda_follows_every_shard_and_is_given_one_broker_with_its_namespace():
    objects = rendered(*CLUSTER)
    assert list(values_under("queueName", objects)) == [f"club.{table_queue(n)}" for n in range(3)]
    [[target]] = values_under("secretTargetRef", objects)
    assert re.fullmatch(r"amqp://ddz:\w+@rabbitmq\.games:5672/", secret_of(objects)[target["key"]])
    assert "replicas" not in of_kind(objects, "Deployment")["table"]["spec"]


def test_a_route_joins_a_gateway_that_exists_and_has_no_timeout_unless_asked():
    objects = render("prod", HOST, "--set=route.enabled=true,route.parentRefs[0].name=public")
    assert not of_kind(objects, "Gateway")
    [route] = of_kind(objects, "HTTPRoute").values()
    assert route["spec"]["parentRefs"] == [{"name": "public"}]
    assert route["spec"]["rules"] == [{"backendRefs": [{"name": "gateway", "port": 80}]}]


@pytest.mark.parametrize("build", [DEV, HA], ids=lambda build: build[0])
def test_the_console_has_its_own_service_and_nothing_public_leads_to_it(build):
    objects = rendered(*build)
    service = of_kind(objects, "Service")["console"]["spec"]
    assert service["selector"]["app.kubernetes.io/component"] == "console"
    assert "type" not in service
    routes = json.dumps(of_kind(objects, "Ingress", "HTTPRoute"))
    assert '"gateway"' in routes
    assert "console" not in routes


@pytest.mark.parametrize("build", [HA, CLUSTER], ids=lambda build: build[0])
def test_a_prefix_keeps_two_deployments_apart(build):
    plain, prefixed = rendered(*build), render(*build, "--set=namePrefix=club")
    assert all(one["metadata"]["name"].startswith("club-") for one in prefixed)
    for ours, theirs in ((plain, prefixed), (prefixed, plain)):
        selectors = list(values_under("selector", ours))
        selectors += [one["spec"]["podSelector"] for one in of_kind(ours, "NetworkPolicy").values()]
        for selector in selectors:
            selector = selector if "matchLabels" in selector else {"matchLabels": selector}
            assert not any(selects(selector, pod["metadata"]["labels"]) for pod in pods_of(theirs))


def test_every_setting_that_is_named_exists():
    files = [*K8S.rglob("*.yaml"), *K8S.rglob("*.tpl"), *ROOT.glob("tools/ddz_k8s/*.py")]
    files += [ROOT / "deploy/Dockerfile", ROOT / "deploy/compose.yaml"]
    files += [ROOT / f"docs/{page}.md" for page in PAGES]
    named = {name for file in files for name in re.findall(r"DDZ_(\w+)", file.read_text())}
    assert "REDIS_URL" in named
    assert named <= {name.upper() for name in Settings.model_fields}


def test_each_server_has_one_minor_release_wherever_it_is_named():
    files = [CHART / "values.yaml", ROOT / "deploy/compose.yaml", ROOT / "tests/harness/servers.py"]
    text = "".join(file.read_text() for file in [*files, *ROOT.glob("docs/*.md")])
    for server in ("redis", "rabbitmq", "postgres"):
        [tag] = set(re.findall(rf"(?<![@/\w]){server}:(\d[\d.]*)", text))
        assert re.fullmatch(r"\d+\.\d+", tag)


def test_network_policies_cover_our_pods_and_nobody_elses():
    policies = of_kind(rendered(*HA), "NetworkPolicy").values()
    selectors = [one["spec"]["podSelector"] for one in policies]
    for pod in pods_of(rendered(*HA)):
        assert any(selects(selector, pod["metadata"]["labels"]) for selector in selectors)
    for name in ("redis", "rabbitmq", "sentinel", "postgres"):
        assert not any(selects(one, {"app.kubernetes.io/name": name}) for one in selectors)


@pytest.mark.parametrize(
    ("server", "port", "clients"),
    [
        ("redis", 6379, "ddz ddz-backup ddz-migrate redis sentinel"),
        ("redis", 16379, "redis sentinel"),
        ("sentinel", 26379, "ddz ddz-backup ddz-migrate redis sentinel"),
        ("rabbitmq", 5672, "ddz rabbitmq"),
        ("rabbitmq", 25672, "rabbitmq"),
        ("postgres", 5432, "ddz ddz-backup ddz-migrate"),
        ("ddz", "http", "ddz-loadtest"),
        ("ddz", "console", ""),
    ],
)
def test_network_policies_let_in_only_the_pods_that_need_it(server, port, clients):
    labels = [pod["metadata"]["labels"] for pod in pods_of(rendered(*HA))]
    sources = [
        source["podSelector"]
        for policy in (one["spec"] for one in of_kind(rendered(*HA), "NetworkPolicy").values())
        for pod in labels
        if pod["app.kubernetes.io/name"] == server and selects(policy["podSelector"], pod)
        for rule in policy.get("ingress", [])
        if {"port": port} in rule.get("ports", [{"port": port}])
        for source in rule["from"]
        if "namespaceSelector" not in source
    ]
    let_in = [pod for pod in labels if any(selects(source, pod) for source in sources)]
    assert {pod["app.kubernetes.io/name"] for pod in let_in} == set(clients.split())


@pytest.mark.parametrize("build", [HA, CLUSTER], ids=lambda build: build[0])
def test_three_of_each_server_are_spread_over_usable_nodes_and_go_one_at_a_time(build):
    objects = rendered(*build)
    budgets = [one["spec"] for one in of_kind(objects, "PodDisruptionBudget").values()]
    assert {budget["unhealthyPodEvictionPolicy"] for budget in budgets} == {"AlwaysAllow"}
    servers = of_kind(objects, "StatefulSet")
    del servers["postgres"]  # Play does not need it, so there is one.
    for server in servers.values():
        [pod] = pods_of([server])
        labels, by_node = pod["metadata"]["labels"], pod["spec"]["topologySpreadConstraints"][0]
        assert server["spec"]["replicas"] == 3
        assert by_node["whenUnsatisfiable"] == "DoNotSchedule"
        assert by_node["nodeTaintsPolicy"] == "Honor"
        assert selects(by_node["labelSelector"], labels)
        assert [one["maxUnavailable"] for one in budgets if selects(one["selector"], labels)] == [1]
