"""Redis, RabbitMQ and PostgreSQL for the tests: always real, and always started by this run."""

import os
import secrets
from contextlib import ExitStack, closing, contextmanager
from functools import cache, cached_property
from urllib.parse import urlsplit

import pytest

from ddz_launcher.ports import LOOPBACK, accepts_connections
from ddz_launcher.servers.binaries import HOW_TO_INSTALL, find_binaries
from ddz_launcher.servers.rabbitmq import PrivateRabbitMQ
from ddz_launcher.servers.redis import PrivateRedis
from tests.harness.ddz_command import wait_for
from tests.harness.machines.postgres import PrivatePostgres


class Servers(ExitStack):
    """Each server starts when a test first asks for its URL, and ends when this closes.

    A RabbitMQ takes seconds to boot, so parallel workers are given one as `shared_amqp_url`.
    """

    def __init__(self, data_dir, shared_amqp_url=None):
        super().__init__()
        self._data_dir = data_dir
        self._shared_amqp_url = shared_amqp_url

    @cached_property
    def redis_url(self):
        return self.enter_context(started_redis(self._data_dir))

    @cached_property
    def amqp_url(self):
        url = self._shared_amqp_url or self.enter_context(booting_rabbitmq(self._data_dir))
        # A container is ready already. A private broker opens its port as its boot's last step.
        if (broker := urlsplit(url)).hostname == LOOPBACK:
            wait_for(lambda: accepts_connections(broker.port), "the tests' RabbitMQ to boot")
        return url

    @cached_property
    def postgres_url(self):
        return self.enter_context(started_postgres(self._data_dir))


def installed_binaries():
    return find_binaries() or pytest.fail(
        f"The tests need Redis and RabbitMQ: {HOW_TO_INSTALL}", pytrace=False
    )


@contextmanager
def started_redis(data_dir):
    """Yields its URL."""
    if container_engine_answers():
        password = secrets.token_hex(16)
        image = os.environ.get("DDZ_TEST_REDIS_IMAGE", "redis:8.12")
        with container(image, 6379, "Ready to accept connections").with_command(
            f"redis-server --requirepass {password} --appendonly yes --appendfsync always"
            " --maxmemory-policy noeviction"
        ) as redis:
            yield f"redis://:{password}@{address(redis, 6379)}/0"
    else:
        with PrivateRedis(installed_binaries(), data_dir) as redis:
            yield redis.url


@contextmanager
def booting_rabbitmq(data_dir):
    """Yields its URL, perhaps before it listens there."""
    if container_engine_answers():
        password = secrets.token_hex(16)
        image = os.environ.get("DDZ_TEST_RABBITMQ_IMAGE", "rabbitmq:4.4")
        with container(image, 5672, "Server startup complete").with_envs(
            RABBITMQ_DEFAULT_USER="ddz", RABBITMQ_DEFAULT_PASS=password
        ) as rabbitmq:
            yield f"amqp://ddz:{password}@{address(rabbitmq, 5672)}/"
    else:
        rabbitmq = PrivateRabbitMQ(installed_binaries(), data_dir)
        try:
            rabbitmq.launch()
            yield rabbitmq.url
        finally:
            rabbitmq.kill()  # Nobody reads its data again.


@contextmanager
def started_postgres(data_dir):
    """Yields its URL."""
    if container_engine_answers():
        password = secrets.token_hex(16)
        image = os.environ.get("DDZ_TEST_POSTGRES_IMAGE", "postgres:18.6")
        # The image first starts a server that has no TCP port, to set the database up.
        ready_line = r"(?s)listening on IPv4.*ready to accept connections"
        with container(image, 5432, ready_line).with_envs(
            POSTGRES_USER="ddz", POSTGRES_PASSWORD=password
        ) as postgres:
            yield f"postgresql://ddz:{password}@{address(postgres, 5432)}/ddz"
    else:
        with PrivatePostgres(data_dir, fsync="off") as postgres:
            yield postgres.url


@cache
def container_engine_answers():
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as engine:
            return engine.ping()
    except (docker.errors.DockerException, OSError):
        return False


def container(image, port, ready_line):
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import LogMessageWaitStrategy

    ready = LogMessageWaitStrategy(ready_line).with_startup_timeout(90)
    return DockerContainer(image).with_exposed_ports(port).waiting_for(ready)


def address(started, port):
    return f"{started.get_container_host_ip()}:{started.get_exposed_port(port)}"
