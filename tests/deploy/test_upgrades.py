"""What the chart keeps and refuses where Helm sees what is installed."""

import pytest

from tests.deploy.rendering import HelmRefused, a_secret, of_kind, render_beside, secret_of

OWN_SERVERS = {"DDZ_REDIS_URL": "redis://redis", "DDZ_AMQP_URL": "amqp://broker"}


@pytest.fixture
def upgrade(tmp_path):
    return lambda live, *options: render_beside(live, tmp_path, *options)


def workloads(objects):
    return of_kind(objects, "Deployment", "StatefulSet")


def test_an_upgrade_keeps_the_passwords_and_restarts_only_those_who_read_a_changed_one(upgrade):
    installed = upgrade([], "ha")
    again = upgrade(installed, "ha")
    assert secret_of(again) == secret_of(installed)
    assert workloads(again) == workloads(installed)

    changed = a_secret(**secret_of(installed) | {"DDZ_LOADTEST_KEY": "another"})
    before, after = workloads(installed), workloads(upgrade([*installed, changed], "ha"))
    restarted = {name for name in before if before[name] != after[name]}
    assert restarted == set(of_kind(installed, "Deployment"))


@pytest.mark.parametrize(
    ("first", "second"), [("ha", "dev"), ("dev", "ha"), ("dev", "prod"), ("ha", "cluster")]
)
def test_the_wrong_values_take_no_server_away(upgrade, first, second):
    with pytest.raises(HelmRefused, match="Give the values that were installed"):
        upgrade(upgrade([], first), second)


def test_ones_own_servers_need_a_secret_and_without_a_database_no_archive_runs(upgrade):
    def archives_with(**more):
        objects = upgrade([a_secret(**OWN_SERVERS, **more)], "prod")
        return workloads(objects)["archive"]["spec"]["replicas"]

    assert archives_with() == 0
    assert archives_with(DDZ_DATABASE_URL="postgresql://own") == 2
    with pytest.raises(HelmRefused, match="needs DDZ_AMQP_URL, DDZ_REDIS_URL"):
        upgrade([], "prod")


def test_keda_is_not_given_a_host_that_it_cannot_find(upgrade):
    keda = "--set=services.table.autoscaler.by=queue"
    with pytest.raises(HelmRefused, match="Add KEDA_AMQP_URL"):
        upgrade([a_secret(**OWN_SERVERS)], "prod", keda)
    upgrade([a_secret(**OWN_SERVERS, KEDA_AMQP_URL="amqp://me:a.b@broker.games/")], "prod", keda)


@pytest.mark.parametrize(
    ("server", "running"), [("redis", "example:5000/redis:8.100.1"), ("postgres", "postgres:17.2")]
)
def test_a_server_is_not_given_a_release_that_cannot_read_its_data(upgrade, server, running):
    installed = upgrade([], "dev")
    pod = {
        "kind": "Pod",
        "metadata": {"name": f"{server}-0"},
        "spec": {"containers": [{"image": running}]},
        "status": {"containerStatuses": [{"ready": True}]},
    }
    with pytest.raises(HelmRefused, match=f"Set {server}.image={running}"):
        upgrade([*installed, pod], "dev")
    pod["status"]["containerStatuses"][0]["ready"] = False
    upgrade([*installed, pod], "dev")


def test_only_services_from_before_the_chart_are_stopped_all_at_once(upgrade):
    installed = upgrade([], "dev")
    workloads(installed)["table"]["spec"]["template"]["metadata"]["annotations"] = {}
    most_away = {
        name: one["spec"]["strategy"]["rollingUpdate"]["maxUnavailable"]
        for name, one in of_kind(upgrade(installed, "dev"), "Deployment").items()
    }
    assert most_away.pop("table") == "100%"
    assert set(most_away.values()) == {0}
