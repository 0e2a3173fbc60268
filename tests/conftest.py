import gc
import os
import secrets
import signal
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from xdist.scheduler import LoadFileScheduling

from ddz_launcher.servers.binaries import SEARCH_PATH_VARIABLE, find_binaries
from tests.harness.servers import Servers, booting_rabbitmq, container_engine_answers

# These go first, so that no worker starts on a long file while the others are finishing.
LONGEST_FIRST = (
    "tests/browser/",
    "tests/e2e/",
    "tests/sim/test_seeded.py",
    "tests/chaos/",
    "tests/cli/test_up.py",
    "tests/install/",
)
# A stack costs 8 s of CPU to start, so each of these goes whole to one worker. The first that fits
# counts. The browser's tests are two, because one worker would still be at them after the rest.
KEPT_TOGETHER = (
    ("tests/browser/table/", "tests/browser/tournaments/"),
    ("tests/browser/",),
    ("tests/e2e/",),
)
SHARED_AMQP_URL = pytest.StashKey()


class ByFileOrStack(LoadFileScheduling):
    def _split_scope(self, nodeid):
        shared = (folders[0] for folders in KEPT_TOGETHER if nodeid.startswith(folders))
        return next(shared, super()._split_scope(nodeid))


def pytest_configure():
    # Without bytecode, each of the hundreds of processes that the tests start compiles ddz anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The developer's own settings go: their DDZ_REDIS_URL may name a server that matters.
    for name in list(os.environ):
        is_for_tests = name.startswith("DDZ_TEST_") or name == SEARCH_PATH_VARIABLE
        # Settings are read whatever their case.
        if name.upper().startswith(("DDZ_", "OTEL_")) and not is_for_tests:
            del os.environ[name]


def pytest_xdist_setupnodes(config):
    """Boots one RabbitMQ for all the workers, while they collect the tests."""
    if container_engine_answers() or find_binaries():
        started = ExitStack()
        config.add_cleanup(started.close)
        folder = Path(started.enter_context(TemporaryDirectory(prefix="ddz-tests-")))
        config.stash[SHARED_AMQP_URL] = started.enter_context(booting_rabbitmq(folder))


def pytest_configure_node(node):
    node.workerinput["amqp_url"] = node.config.stash.get(SHARED_AMQP_URL, None)


def pytest_xdist_make_scheduler(config, log):
    return ByFileOrStack(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and tests last for the whole run, so no garbage collection need walk them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST_FIRST))


@pytest.fixture(scope="session", autouse=True)
def children_hear_signals():
    """`nohup` and a shell's `&` ignore some signals, and every child would inherit that.

    A handler is not inherited, so one that does nothing keeps this process deaf and no other.
    """
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session")
def servers(request, tmp_path_factory):
    """`.redis_url` and `.amqp_url`, shared by all tests: keep apart with a DDZ_NAMESPACE."""
    shared_amqp_url = getattr(request.config, "workerinput", {}).get("amqp_url")
    with Servers(tmp_path_factory.mktemp("servers"), shared_amqp_url) as started:
        yield started


@pytest.fixture
def shared_servers(servers):
    """Settings that spare a `ddz up` the boot of its own RabbitMQ."""
    return {
        "DDZ_REDIS_URL": servers.redis_url,
        "DDZ_AMQP_URL": servers.amqp_url,
        "DDZ_NAMESPACE": f"cli-{secrets.token_hex(4)}",
    }


@pytest.fixture
def namespace():
    return f"test-{secrets.token_hex(4)}"
