"""A private PgBouncer on loopback, in transaction mode, with one connection to its server."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

from ddz_launcher.child import Child
from ddz_launcher.ports import LOOPBACK, accepts_connections, free_port

_CONFIG = """
[databases]
* = host={server.hostname} port={server.port}
[pgbouncer]
listen_addr = {address}
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 1
"""


class PrivatePgBouncer(Child):
    def __init__(self, server_url, folder):
        program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
        assert program, "This needs PgBouncer: run `make postgres`"
        server, self.port = urlsplit(server_url), free_port()
        self.url = server_url.replace(f"{server.hostname}:{server.port}", f"{LOOPBACK}:{self.port}")
        config = _CONFIG.format(server=server, address=LOOPBACK, port=self.port)
        # Later releases can hide prepared statements from the server, which would prove nothing.
        version = subprocess.check_output([program, "--version"], text=True).split()[1]
        if tuple(map(int, version.split(".")[:2])) >= (1, 21):
            config += "max_prepared_statements = 0\n"
        (folder / "pgbouncer.ini").write_text(config)
        (folder / "users.txt").write_text(f'"{server.username}" "{server.password}"\n')
        folder.chmod(0o755)
        not_as_root = ["--user=nobody"] if os.geteuid() == 0 else []
        command = [program, *not_as_root, "pgbouncer.ini"]
        super().__init__("pgbouncer", command, log_folder=folder / "logs", folder=folder)

    def is_ready(self):
        return accepts_connections(self.port)

    def ask_to_stop(self):
        self.kill()  # Later releases would wait for their clients.
