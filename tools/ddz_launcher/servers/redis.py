"""A private Redis: loopback only, and no answered write is lost."""

from collections.abc import Mapping
from pathlib import Path

from redis import Redis, RedisError

from ddz_launcher.child import Child
from ddz_launcher.ports import LOOPBACK, accepts_connections, free_port
from ddz_launcher.servers.binaries import Binaries
from ddz_launcher.servers.password import kept_password
from ddz_launcher.servers.plain_path import PlainPath

_CONFIG = """\
bind {host}
port {port}
requirepass {password}
dir ./
appendonly yes
appendfsync always
auto-aof-rewrite-min-size 256mb
save ""
maxmemory-policy noeviction
"""


def private_url(data_dir: Path) -> str | None:
    """Where the Redis of this data folder listens, or listened when it last ran."""
    try:
        lines = (data_dir / "redis" / "redis.conf").read_text().splitlines()
        config = dict(line.split(" ", 1) for line in lines)
        return f"redis://:{config['requirepass']}@{config['bind']}:{config['port']}/0"
    except (OSError, ValueError, KeyError):
        return None


class PrivateRedis(Child):
    def __init__(
        self,
        binaries: Binaries,
        data_dir: Path,
        more_config: str = "",
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.folder = data_dir.absolute() / "redis"
        self.port = free_port()
        password = kept_password(self.folder)
        self.url = f"redis://:{password}@{LOOPBACK}:{self.port}/0"
        # Redis takes its file's path for a pattern, and with no match runs with no password or log.
        self._plain = PlainPath(self.folder)
        # In a file, because anyone can read a command line.
        config = self._plain.path / "redis.conf"
        own = _CONFIG.format(host=LOOPBACK, port=self.port, password=password)
        config.write_text(own + more_config)
        super().__init__(
            "redis",
            [binaries.redis, config],
            log_folder=data_dir / "logs",
            environment=environment,
            folder=self.folder,
        )

    def is_ready(self) -> bool:
        if not accepts_connections(self.port):
            return False
        try:
            # It listens while it still loads its data; PING fails until that is done.
            with Redis.from_url(self.url, socket_timeout=1, socket_connect_timeout=1) as client:
                return bool(client.ping())
        except RedisError:
            return False
