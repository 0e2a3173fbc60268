"""The TLS context that an `amqps://` URL describes."""

import ssl
from base64 import b64decode
from urllib.parse import parse_qsl, urlsplit

from ddz_store.links.tls import tls_context


def context_for(url: str) -> ssl.SSLContext | None:
    """None for plain AMQP. The options are aio-pika's, which ignores them if given a context."""
    parts = urlsplit(url)
    if parts.scheme != "amqps":
        return None
    options = dict(parse_qsl(parts.query))
    context = ssl.create_default_context(
        cafile=options.get("cafile"),
        capath=options.get("capath"),
        cadata=b64decode(options.get("cadata", "")) or None,
    )
    if "certfile" in options:
        context.load_cert_chain(options["certfile"], options.get("keyfile"))
    if options.get("no_verify_ssl", "0") != "0":
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    return tls_context(context)
