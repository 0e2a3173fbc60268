"""Real servers behind TLS, with the private authority that a plain `openssl req -x509` makes."""

import asyncio
import ssl
import subprocess

import pytest

from ddz_launcher.child import Child, wait_until_ready
from ddz_launcher.ports import LOOPBACK, accepts_connections, free_port
from ddz_launcher.servers.rabbitmq import PrivateRabbitMQ
from ddz_runtime.bus.link import Link
from ddz_runtime.bus.nodes import stay_connected
from ddz_runtime.errors import StartupError
from ddz_runtime.process.storage import check_store
from ddz_store import Store, health
from ddz_store.connection import connect
from tests.harness.machines.replicated_redis import RedisNode, eventually
from tests.harness.servers import installed_binaries

_NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"


@pytest.fixture(autouse=True)
def strict_as_python_3_13(monkeypatch):
    """So that these tests mean the same on an earlier Python."""
    create = ssl.create_default_context

    def create_strict(*arguments, **options):
        context = create(*arguments, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_strict)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A folder with `ca.pem`, an unrelated `other.pem`, and a certificate for each kind of host."""
    folder = tmp_path_factory.mktemp("certificates")

    def openssl(command):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)

    for name in ("ca", "other"):
        openssl(f"req -x509 {_NEW_KEY} -subj /CN={name} -keyout {name}.key -out {name}.pem")
    for name, host in [
        ("named", "DNS:localhost"),
        ("ip", f"IP:{LOOPBACK}"),
        ("wrong", "DNS:a.test"),
    ]:
        (folder / "host.cnf").write_text(f"subjectAltName={host}")
        openssl(f"req {_NEW_KEY} -subj /CN={name} -keyout {name}.key -out request.pem")
        signing = "-CA ca.pem -CAkey ca.key -CAcreateserial -extfile host.cnf"
        openssl(f"x509 -req -in request.pem {signing} -out {name}.pem")
    return folder


def tls_config(certificates, name, port):
    return (
        f"tls-port {port}\ntls-auth-clients no\ntls-ca-cert-file {certificates}/ca.pem\n"
        f"tls-cert-file {certificates}/{name}.pem\ntls-key-file {certificates}/{name}.key\n"
    )


def tls_redis(folder, certificates, name="named", config=""):
    port = free_port()
    node = RedisNode(
        folder, "secret", relayed=False, config=tls_config(certificates, name, port) + config
    )
    node.tls_port = port
    return node


async def use_redis(url):
    async with Store(connect(url), "tls") as store:
        await check_store(store)
        await health.tick(store)
        return (await store.connection()).link.address


async def test_redis_is_trusted_only_with_its_authority_and_name(tmp_path, certificates):
    with tls_redis(tmp_path, certificates) as node:

        def url(host, authority):
            return (
                f"rediss://:secret@{host}:{node.tls_port}?ssl_ca_certs={certificates / authority}"
            )

        await use_redis(url("localhost", "ca.pem"))
        for host, authority in [("localhost", "other.pem"), (LOOPBACK, "ca.pem")]:
            with pytest.raises(StartupError, match="certificate is not accepted"):
                await use_redis(url(host, authority))


async def test_a_cluster_that_announces_addresses_is_verified_by_the_urls_name(
    tmp_path, certificates
):
    config = (
        f"cluster-enabled yes\ntls-cluster yes\ncluster-port {free_port()}\n"
        f"cluster-announce-ip {LOOPBACK}\n"
    )
    with tls_redis(tmp_path, certificates, config=config) as node:
        node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: "state:ok" in node.client.execute_command("CLUSTER", "INFO"))
        url = f"rediss://:secret@localhost:{node.tls_port}?ssl_ca_certs={certificates}/ca.pem"
        assert await use_redis(url) == f"{LOOPBACK}:{node.tls_port}"


class TlsSentinel(Child):
    def __init__(self, folder, certificates, primary):
        self.port = free_port()
        config = folder / "sentinel.conf"
        config.write_text(
            f"bind {LOOPBACK}\nport 0\nrequirepass secret\ntls-replication yes\n"
            f"sentinel monitor ddz {LOOPBACK} {primary.tls_port} 1\nsentinel auth-pass ddz secret\n"
            + tls_config(certificates, "named", self.port)
        )
        command = [installed_binaries().redis, config, "--sentinel"]
        super().__init__("sentinel", command, log_folder=folder, folder=folder)

    def is_ready(self):
        return accepts_connections(self.port)


@pytest.mark.parametrize("certificate", ["named", "ip", "wrong"])
async def test_sentinels_primary_is_verified_by_their_name_or_its_own_address(
    tmp_path, certificates, certificate
):
    with (
        tls_redis(tmp_path, certificates, certificate) as primary,
        TlsSentinel(tmp_path, certificates, primary) as sentinel,
    ):
        url = f"rediss+sentinel://:secret@localhost:{sentinel.port}/ddz"
        using = use_redis(f"{url}?ssl_ca_certs={certificates}/ca.pem")
        if certificate == "wrong":
            with pytest.raises(StartupError, match="mismatch"):
                await using
        else:
            assert await using == f"{LOOPBACK}:{primary.tls_port}"


@pytest.mark.long
@pytest.mark.timeout(240)
async def test_rabbitmq_is_trusted_only_with_its_authority_and_name(
    tmp_path, certificates, monkeypatch
):
    broker, port = PrivateRabbitMQ(installed_binaries(), tmp_path), free_port()
    with (broker.folder / "rabbitmq.conf").open("a") as config:
        config.write(
            f"listeners.ssl.default = {LOOPBACK}:{port}\nssl_options.verify = verify_none\n"
            f"ssl_options.certfile = {certificates}/named.pem\n"
            f"ssl_options.keyfile = {certificates}/named.key\n"
        )
    login = broker.url.removeprefix("amqp").partition("@")[0]
    try:
        broker.launch()
        await asyncio.to_thread(wait_until_ready, [broker])
        await eventually(lambda: accepts_connections(port))
        url = f"amqps{login}@localhost:{port}/"
        async with Link(f"{url}?cafile={certificates}/ca.pem").opened() as link:
            await link.confirmed.declare_queue(exclusive=True)
        for wrong in (url, f"amqps{login}@{LOOPBACK}:{port}/?cafile={certificates}/ca.pem"):
            with pytest.raises(StartupError, match="certificate is not accepted"):
                await stay_connected(wrong, lambda _link: pytest.fail("it connected"))
        monkeypatch.setenv("SSL_CERT_FILE", f"{certificates}/ca.pem")
        async with Link(url).opened() as link:
            await link.confirmed.declare_queue(exclusive=True)
    finally:
        broker.kill()
