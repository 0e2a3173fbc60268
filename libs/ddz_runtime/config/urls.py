"""Checks the servers' URLs. A message never quotes one, because it may hold a password."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

_ESCAPING = "in a password, write / ? # [ ] & % as %2F %3F %23 %5B %5D %26 %25"


def split_amqp_urls(listed: str) -> list[str]:
    # Only before a scheme, because a password may hold a comma, though never a bare slash.
    return re.split(r"[,\s]+(?=\w+://)", listed.strip(", \t\r\n"))


def check_amqp_url(listed: str) -> None:
    for url in split_amqp_urls(listed):
        if "," in re.split("[/?]", url.rpartition("@")[2].rpartition("://")[2])[0]:
            raise ValueError(
                "give each node a whole URL: amqp://user:password@one,amqp://user:password@two"
            )
        _check_shape(url, "amqp", "amqps")


def check_redis_url(url: str) -> None:
    # Imported here, so that commands that never reach Redis start fast.
    from ddz_store.links import sentinels
    from ddz_store.links.primary import accepts_url

    if url.lower().startswith(sentinels.SCHEMES):
        url = sentinels.SentinelUrl.parse(url).primary_url("primary", 6379)
    _check_shape(url, "redis", "rediss", "unix")
    parts = urlsplit(url)
    # The client would take any other path for database 0, without a word.
    if parts.scheme != "unix" and not re.fullmatch(r"/?[0-9]*/?", parts.path):
        raise ValueError("only a database's number, such as /0, can follow the port")
    for option in filter(None, parts.query.split("&")):
        if not accepts_url(f"{parts.scheme}://localhost?{option}"):
            # Beside a password, what looks like an option may be the rest of it.
            name = "an option" if "password=" in parts.query else repr(option.partition("=")[0])
            raise ValueError(
                f"{name} after the ? is unknown to {parts.scheme}:// or has a bad value; "
                "correct it or leave it out"
            )


def clean_database_url(typed: str) -> str:
    """As libpq takes it, or as `sqlite:///` and a whole path, whichever driver it named."""
    typed = typed.strip()
    if re.match(r"\w+ *=", typed):  # libpq's other form: host=db user=ddz
        return _checked_by_libpq(typed)
    scheme, _, rest = typed.removeprefix("jdbc:").partition("://")
    kind = scheme.partition("+")[0].lower()
    if kind in ("postgresql", "postgres"):
        return _checked_by_libpq("postgresql://" + _with_login_escaped(rest))
    if kind != "sqlite":
        raise ValueError("write it as postgresql://user:password@host/database or sqlite:///file")
    has_options = re.search(r"\?\w+=[^/]*$", rest)  # A folder's name may have a question mark.
    if not rest.startswith("/") or rest in ("/", "/:memory:") or has_options:
        raise ValueError("name a file, as in sqlite:///history.db or sqlite:////var/lib/history.db")
    return f"sqlite:///{Path(rest[1:]).expanduser().absolute()}"


def _with_login_escaped(rest: str) -> str:
    # libpq would end the login at its first @, where the other servers' clients take the last.
    found = re.match(r"[^@/]*(@[^@/?]*)*(?=@)", rest)
    login = found[0] if found else ""
    address = rest.removeprefix(login)
    # A slash in the password ends the host early, and its start would be logged as the port.
    if "@" in address[1:].partition("?")[0]:
        raise ValueError(f"write it as postgresql://user:password@host:port/database; {_ESCAPING}")
    return re.sub(r"[@ ]|%(?![0-9A-Fa-f]{2})", lambda sign: quote(sign[0]), login) + address


def _checked_by_libpq(url: str) -> str:
    # Imported here, so that a process with no PostgreSQL never loads its driver.
    from ddz_history.postgres import check_url

    check_url(url)
    return url


def _check_shape(url: str, *schemes: str) -> None:
    try:
        parts = urlsplit(url)
        parse_qsl(parts.query, strict_parsing=True)
        # An unescaped password ends the host early, and its start would be logged as the port.
        split_password = "#" in url or ("@" in parts.path and parts.scheme != "unix")
        usable = url.lower().startswith(tuple(f"{scheme}://" for scheme in schemes))
        usable = usable and parts.port != 0 and not split_password
    except ValueError:
        usable = False
    if not usable:
        tls = f" ({schemes[1]}:// for TLS)" if schemes[1:] else ""
        raise ValueError(f"write it as {schemes[0]}://user:password@host:port{tls}; {_ESCAPING}")
