"""A private RabbitMQ, which shares no port, file or Erlang name server with any other."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ddz_launcher.child import Child
from ddz_launcher.ports import LOOPBACK, accepts_connections, free_port
from ddz_launcher.servers.binaries import Binaries
from ddz_launcher.servers.password import kept_password
from ddz_launcher.servers.plain_path import PlainPath

_CONFIG = """\
listeners.tcp.default = {host}:{port}
default_user = ddz
default_pass = {password}
# Quorum queues keep their whole write-ahead log in memory, acknowledged or not: 512 MiB by default.
{wal_section}.wal_max_size_bytes = 16777216
"""
_CLUSTER_CONFIG = """\
cluster_formation.peer_discovery_backend = classic_config
# As on Kubernetes; k8s/chart/files/rabbitmq/advanced.config gives the reason.
raft.adaptive_failure_detector.poll_interval = 1000
"""

# Set for every Erlang that RabbitMQ runs: its start-up runs a second one just to leave an epmd
# daemon behind.
_ERLANG_FLAGS = "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"
# Idle schedulers spin by default, taking CPU from the services on the same machine.
_NO_BUSY_WAIT = "+sbwt none +sbwtdcpu none +sbwtdio none"


def private_url(data_dir: Path) -> str | None:
    """Where the broker of this data folder listens, or listened when it last ran."""
    try:
        lines = (data_dir / "rabbitmq" / "rabbitmq.conf").read_text().splitlines()
        config = dict(line.split(" = ") for line in lines if not line.startswith("#"))
        return f"amqp://ddz:{config['default_pass']}@{config['listeners.tcp.default']}/"
    except (OSError, ValueError, KeyError):
        return None


@dataclass(frozen=True)
class Membership:
    """Makes a broker one node of several, which share a name server that outlives each of them."""

    node: str
    all_nodes: list[str]
    epmd: "Epmd"

    def config(self) -> str:
        return _CLUSTER_CONFIG + "".join(
            f"cluster_formation.classic_config.nodes.{number} = {node}\n"
            for number, node in enumerate(self.all_nodes, 1)
        )


class PrivateRabbitMQ(Child):
    def __init__(
        self, binaries: Binaries, data_dir: Path, membership: Membership | None = None
    ) -> None:
        self._membership = membership
        self.folder = data_dir.absolute() / "rabbitmq"
        self.port = free_port()
        password = kept_password(self.folder)
        # RabbitMQ puts its paths, unquoted, into shell commands and file patterns.
        self._plain = PlainPath(self.folder)
        self.url = f"amqp://ddz:{password}@{LOOPBACK}:{self.port}/"
        self._store = self.folder / "store"
        release = _release(binaries)
        self._booted_mark = self.folder / f"booted-{release}"
        self._epmd = membership.epmd if membership else Epmd(binaries, data_dir)
        self._rabbitmqctl = binaries.rabbitmq.resolve().with_name("rabbitmqctl")
        (self.folder / "enabled_plugins").write_text("[].\n")
        config = _CONFIG.format(
            host=LOOPBACK, port=self.port, password=password, wal_section=wal_section(release)
        )
        config += membership.config() if membership else ""
        (self.folder / "rabbitmq.conf").write_text(config)
        super().__init__(
            "rabbitmq",
            [binaries.rabbitmq],
            log_folder=data_dir / "logs",
            environment=self._private_environment(binaries),
            folder=self.folder,
        )

    def is_ready(self) -> bool:
        # Opening its listener is the last step of its boot.
        if not accepts_connections(self.port):
            return False
        self._booted_mark.touch()
        return True

    def launch(self) -> None:
        if self.running:
            return
        if not self._booted_mark.exists():
            # A first boot that was cut short can leave a store with no user in it, and another
            # release's store may stop the boot. Neither is worth keeping: Redis holds the truth.
            self.erase_data()
        self._epmd.start()
        super().launch()

    def ask_to_stop(self) -> None:
        if self.running and self.is_ready():
            super().ask_to_stop()
        else:
            # While it boots, it loses a SIGTERM or puts it off until the boot is over.
            self.kill()

    def kill(self) -> None:
        super().kill()
        if self._membership is None:
            self._epmd.kill()

    def control(self, *arguments: str) -> None:
        """Run `rabbitmqctl` against this broker."""
        command = [str(self._rabbitmqctl), *arguments]
        subprocess.run(command, env=self._environment, check=True, capture_output=True, timeout=60)

    def erase_data(self) -> None:
        """Forget every queue and message. Call it while the server is down."""
        for mark in self.folder.glob("booted-*"):
            mark.unlink()
        shutil.rmtree(self._store, ignore_errors=True)

    def _private_environment(self, binaries: Binaries) -> dict[str, str]:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("RABBITMQ_", "ERL_", "NOTIFY_SOCKET"))
        }
        folder = self._plain.path
        return inherited | {
            "PATH": os.pathsep.join([str(binaries.epmd.parent), os.getenv("PATH", ""), os.defpath]),
            "HOME": str(folder),  # where Erlang keeps its cookie
            "ERL_AFLAGS": _ERLANG_FLAGS,
            "ERL_CRASH_DUMP_SECONDS": "0",
            "ERL_EPMD_PORT": str(self._epmd.port),
            # The store is tied to the node's name, so that must not follow the host's.
            "RABBITMQ_NODENAME": self._membership.node if self._membership else "ddz@localhost",
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_CONFIG_FILE": str(folder / "rabbitmq.conf"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(folder / "enabled_plugins"),
            # These two do not exist. Naming them keeps the system's own from being read.
            "RABBITMQ_ADVANCED_CONFIG_FILE": str(folder / "advanced.config"),
            "RABBITMQ_CONF_ENV_FILE": str(folder / "rabbitmq-env.conf"),
            "RABBITMQ_MNESIA_BASE": str(folder / self._store.name),
            "RABBITMQ_LOG_BASE": str(folder),
            "RABBITMQ_LOGS": "-",
            "RABBITMQ_SCHEDULER_BIND_TYPE": "u",  # not pinned to cores, which it shares
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": _NO_BUSY_WAIT,
            # Makes the script exec Erlang, so that our child is the broker and not a shell.
            "RUNNING_UNDER_SYSTEMD": "true",
        }


def _release(binaries: Binaries) -> str:
    """Such as "rabbit-4.2.5", read from the layout, because asking the server takes seconds."""
    home = binaries.rabbitmq.resolve().parents[1]
    return max((app.name for app in home.glob("plugins/rabbit-*")), default="rabbit")


def wal_section(release: str) -> str:
    """RabbitMQ 4.3 ignores the old key, and an earlier release will not boot with the new one."""
    version = tuple(map(int, re.findall(r"\d+", release)))
    return "quorum_queue" if version >= (4, 3) else "raft"


class Epmd(Child):
    """Erlang's name server, which would otherwise be a shared daemon on every interface."""

    def __init__(self, binaries: Binaries, data_dir: Path) -> None:
        self.port = free_port()
        command = [str(binaries.epmd), "-address", LOOPBACK, "-port", str(self.port)]
        super().__init__("epmd", command, log_folder=data_dir / "logs")

    def is_ready(self) -> bool:
        return accepts_connections(self.port)
