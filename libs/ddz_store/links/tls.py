"""TLS to the servers: which certificates are accepted, and under which names."""

import ssl
from collections.abc import Mapping, Sequence
from typing import Any

from redis.asyncio import SSLConnection


def tls_context(from_url: ssl.SSLContext) -> ssl.SSLContext:
    """Has the context that a URL's options describe accept the same authorities on every Python.

    From 3.13 on, Python refuses an authority that lacks the extensions which RFC 5280 asks for,
    such as one made by a plain `openssl req -x509`. Before 3.13, it refuses one that is not a
    root. Signatures, dates and the host's name are verified either way.
    """
    from_url.verify_flags &= ~ssl.VERIFY_X509_STRICT
    from_url.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return from_url


class TlsConnection(SSLConnection):
    """To a Redis whose certificate is for a name in the operator's URL, or for its own address.

    Clusters and Sentinels usually announce IP addresses, which certificates seldom list.
    """

    def __init__(self, *, names_in_url: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self._names = list(dict.fromkeys([self.host, *names_in_url]))

    def _connection_arguments(self) -> Mapping[str, Any]:
        arguments = super()._connection_arguments()
        return {
            **arguments,
            "ssl": tls_context(arguments["ssl"]),
            "server_hostname": self._names[0],
        }

    async def _connect(self) -> None:
        for untried in reversed(range(len(self._names))):
            try:
                await super()._connect()  # type: ignore[no-untyped-call]
            except ssl.SSLCertVerificationError:
                self._names.append(self._names.pop(0))
                if not untried:
                    raise
            else:
                return
