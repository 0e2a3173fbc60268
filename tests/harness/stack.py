"""The services as real processes, in a namespace of their own on the tests' servers."""

import os
import secrets
import signal
from contextlib import contextmanager
from itertools import cycle

from ddz_launcher.child import wait_until_ready
from ddz_launcher.ports import free_port, http_url
from ddz_launcher.service_process import ServiceProcess
from ddz_runtime.config.settings import Settings
from ddz_store import Store
from ddz_store.connection import connect
from tests.harness.probe import Probe

SPARE_ROOMS = [f"room-{number}" for number in range(59)]
ROOMS = {
    "1-2-3": [1, 2, 3],
    "10-20": [10, 20],
    "high-rollers": [1000, 2000],
    **{room: [10, 20] for room in SPARE_ROOMS},
}
ROB_ROOM = "rob-10"
WILD_ROOM = "wild-10"
# Every test signs up from one address, and plays far faster than a person.
NO_LIMITS = {"signups_per_minute": 0, "requests_per_second": 0, "frames_per_second": 0}
# Longer than any test, so that this clock never decides anything.
NEVER = 3600
STEADY = {
    "bid_seconds": NEVER,
    "play_seconds": NEVER,
    "deal_seconds": 0,
    "grace_seconds": 0.2,
    "bot_delay_seconds": 0,
    "bot_level": "fast",
}


class Service(ServiceProcess):
    @property
    def url(self):
        """A gateway's public address."""
        return http_url(self.settings.host, self.settings.port)

    @contextmanager
    def frozen(self):
        os.kill(self.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self.pid, signal.SIGCONT)


class Stack:
    """A context manager. `settings` are fields of `Settings`, such as `play_seconds=5`.

    It runs `copies` gateways and as many table workers, and one of each other service: with a
    `database_url`, the archive too.
    """

    def __init__(self, servers, folder, *, copies=2, with_rob_room=False, **settings):
        self.servers = servers
        self.namespace = f"e2e-{secrets.token_hex(4)}"
        self.probe = Probe.at(servers.redis_url, self.namespace)
        self.services = []
        self._folder = folder
        self._spare_rooms = cycle(reversed(SPARE_ROOMS))
        rooms_file = folder / "rooms.toml"
        rooms_file.write_text(
            "".join(f'[[rooms]]\nid = "{room}"\nbids = {bids}\n' for room, bids in ROOMS.items())
            + (
                f'[[rooms]]\nid = "{ROB_ROOM}"\nbids = [10]\nmode = "rob"\n'
                f'[[rooms]]\nid = "{WILD_ROOM}"\nbids = [10]\nmode = "wild"\nopen_hand = true\n'
                if with_rob_room
                else ""
            )
        )
        self._settings = {
            "redis_url": servers.redis_url,
            "amqp_url": servers.amqp_url,
            "namespace": self.namespace,
            "rooms_file": rooms_file,
            **NO_LIMITS,
            **settings,
        }
        for kind in ["gateway", "table"] * copies + ["matchmaking", "timer", "bot"]:
            self.add(kind)
        if "database_url" in settings:
            self.add("archive")
        self.urls = [gateway.url for gateway in self.all("gateway")]

    def __enter__(self):
        try:
            for service in self.services:
                service.launch()
            wait_until_ready(self.services)
        except BaseException:
            self._kill()
            raise
        return self

    def __exit__(self, *_):
        self._kill()

    def open_store(self):
        return Store(connect(self.servers.redis_url), self.namespace)

    def add(self, kind, **settings):
        """One more process, not yet started, whose settings may differ from the stack's."""
        name = f"{kind}-{len(self.all(kind)) + 1}"
        own = Settings(**{**self._settings, **settings}, port=free_port(), ops_port=free_port())
        self.services.append(Service(kind, own, name=name, log_folder=self._folder))
        return self.services[-1]

    def all(self, kind):
        return [service for service in self.services if service.service == kind]

    def unused_room(self):
        """A room with bids of 10 and 20 that no recent test has had.

        A file has 64 rooms at most. When one comes round again, autoplay has long ended its games.
        """
        return next(self._spare_rooms)

    def _kill(self):
        # Nothing here is worth saving, so there is no need to wait for a tidy stop.
        for service in self.services:
            service.kill()
