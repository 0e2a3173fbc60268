import secrets

import pytest


@pytest.fixture
def shared_servers(servers):
    """Settings that spare a `ddz up` the boot of its own RabbitMQ."""
    return {
        "DDZ_REDIS_URL": servers.redis_url,
        "DDZ_AMQP_URL": servers.amqp_url,
        "DDZ_NAMESPACE": f"cli-{secrets.token_hex(4)}",
    }
