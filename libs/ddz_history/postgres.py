"""Connections to PostgreSQL. libpq reads the URL, so that it means what it means to `psql`."""

import os
import re
import socket
import ssl
from contextlib import suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo, timeout_from_conninfo
from psycopg.pq import PGconn, Ping
from psycopg.types.array import ListBinaryDumper

CONNECT_SECONDS = 5
_NO_ADDRESS = "no address"


class Connection(psycopg.AsyncConnection):
    def hang_up(self) -> None:
        """Makes whatever waits on this connection fail at once, even if the server is silent."""
        with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(self.fileno())) as link:
            link.shutdown(socket.SHUT_RDWR)

    async def cancel_safe(self, **_: float) -> None:
        """psycopg calls this for a cancelled task, and would wait for the server to agree."""
        self.hang_up()


async def connect(url: str) -> Connection:
    # Nothing is prepared, since a pooler may give each transaction another server connection.
    connection = await Connection.connect(
        make_conninfo("", **_options_of(url)), prepare_threshold=None
    )
    # As text, an array of records would be twice as long.
    connection.adapters.register_dumper(list, ListBinaryDumper)
    return connection


def is_answering(url: str) -> bool:
    """Whether the server takes connections, whatever it thinks of this login. It blocks."""
    return PGconn.ping(make_conninfo("", **_options_of(url)).encode()) == Ping.OK


def check_url(url: str) -> None:
    """Raises a `ValueError` for what no server could accept. It never quotes the password."""
    try:
        options = _options_of(url)
    except (psycopg.ProgrammingError, UnicodeError) as error:
        raise ValueError(_without_secrets(str(error), url)) from None
    for port in filter(None, options.get("port", "").split(",")):
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise ValueError("a port is a number, as in postgresql://user:password@host:5432/ddz")
    try:
        timeout_from_conninfo(dict(options))
    except psycopg.ProgrammingError as error:
        raise ValueError(str(error)) from None
    # libpq checks the options' values only as it connects, but before it reads the address.
    nowhere = options | {"host": "none", "hostaddr": _NO_ADDRESS, "port": "5432"}
    attempt = PGconn.connect_start(make_conninfo("", **nowhere).encode())
    problem = attempt.get_error_message()
    attempt.finish()
    if _NO_ADDRESS not in problem:
        raise ValueError(problem)


def _without_secrets(problem: str, url: str) -> str:
    """libpq quotes the part that it could not read, which may be a part of the password."""
    unknown = re.search(r'(?:query parameter:|connection option) "(\w+)"$', problem.strip())
    if not unknown:
        return "write it as postgresql://user:password@host:port/database?option=value"
    name = repr(unknown[1])
    if re.search(rf"password=[^&]*&{unknown[1]}\b", url):
        name = "what follows the password"
    return f"{name} is not an option that PostgreSQL's clients know; correct it or leave it out"


def _options_of(url: str) -> dict[str, str]:
    given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    defaults = {"fallback_application_name": "ddz"}
    if "PGCONNECT_TIMEOUT" not in os.environ:
        defaults["connect_timeout"] = str(CONNECT_SECONDS)
    if "," in given.get("host", ""):
        # After a failover, the first host that answers may be a standby.
        defaults["target_session_attrs"] = "read-write"
    if given.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        _name_system_authorities()
    return defaults | given | {"client_encoding": "utf8"}


def _name_system_authorities() -> None:
    """psycopg brings an OpenSSL of its own, which does not know where this system keeps them."""
    paths = ssl.get_default_verify_paths()
    for variable, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
        if path:
            os.environ.setdefault(variable, path)
