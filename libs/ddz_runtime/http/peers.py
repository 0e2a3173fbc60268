"""Who is at the other end of a connection."""

import re
from functools import lru_cache
from ipaddress import ip_address, ip_network

from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log

# Some proxies write 203.0.113.2:4711 or [2001:db8::1]:4711.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_LONGEST_HOP = 64
# Anybody can send the header, so only this many senders are logged.
_MOST_REPORTED = 20
_reported: set[str] = set()


def client_host(peer: str, forwarded_for: str, trusted_proxies: str) -> str:
    """The nearest of the peer and the hops of `X-Forwarded-For` that is not a trusted proxy."""
    host = _plain(peer)
    if forwarded_for and not _is_among(host, trusted_proxies):
        _report_proxy(host)
    for hop in reversed(forwarded_for.split(",")):
        if not (hop.strip() and _is_among(host, trusted_proxies)):
            break
        host = _plain(hop.strip()[:_LONGEST_HOP])
    return host


def _plain(host: str) -> str:
    if with_port := _WITH_PORT.fullmatch(host):
        host = with_port[1] or with_port[2]
    # A listener of both families sees 10.0.0.1 as ::ffff:10.0.0.1, which no operator lists.
    return host.removeprefix("::ffff:") if "." in host else host


@lru_cache(maxsize=4096)
def _is_among(host: str, networks: str) -> bool:
    try:
        return any(ip_address(host) in ip_network(one) for one in networks.split(",") if one)
    except ValueError:
        return False


def _report_proxy(host: str) -> None:
    metrics.UNLISTED_PROXY_REQUESTS.inc()
    if host not in _reported and len(_reported) < _MOST_REPORTED:
        _reported.add(host)
        log.warning(
            f"{host} seems to be a proxy, since it sends X-Forwarded-For. All who come through it "
            "share one address's limits. If it is your own, add it to DDZ_TRUSTED_PROXIES",
            tell_operator=True,
        )
