"""The broker's nodes: which one to try next, and when a refusal is the operator's mistake."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import cycle
from typing import NoReturn

from aio_pika.exceptions import InvalidFrameError, ProbableAuthenticationError

from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.link import Link, as_unavailable
from ddz_runtime.config.urls import split_amqp_urls
from ddz_runtime.errors import StartupError

# For one round of all the nodes.
RECONNECT_SECONDS = 0.5
# A node that is starting or stopping may refuse a virtual host that exists.
_REFUSALS_TO_BELIEVE = 4


async def stay_connected(listed: str, use: Callable[[Link], Awaitable[None]]) -> NoReturn:
    """Tries the nodes in the order listed. `use` gets each link, and returns when that is lost."""
    urls = split_amqp_urls(listed)
    in_turn, has_connected, refusals = cycle(urls), False, 0
    while True:
        try:
            async with as_unavailable(), Link(next(in_turn)).opened() as link:
                has_connected = True
                await use(link)
                raise ConnectionError(link.why_lost)
        except Unavailable as failure:
            # Only at start-up: a running service waits for the operator to put things back.
            if not has_connected and (mistake := explain_refusal(failure.__cause__)):
                refusals += 1
                if refusals >= _REFUSALS_TO_BELIEVE * len(urls):
                    raise StartupError(mistake) from None
        await asyncio.sleep(RECONNECT_SECONDS / len(urls))


def explain_refusal(error: BaseException | None) -> str | None:
    if isinstance(error, ProbableAuthenticationError):
        return (
            "RabbitMQ does not accept the user and password in DDZ_AMQP_URL; "
            "correct them, as in amqp://user:password@host:port"
        )
    # The library drops the broker's reason, and says only which reply it missed.
    if isinstance(error, InvalidFrameError) and "OpenOk" in repr(error):
        return (
            "RabbitMQ refuses the virtual host in DDZ_AMQP_URL, which is the part after the port; "
            "create it and give the user permissions on it, or leave it out to use /"
        )
    if "certificate verify failed" in str(error):
        return (
            f"RabbitMQ's certificate is not accepted ({error}); DDZ_AMQP_URL must name a host "
            "that it is for and, after ?cafile=, the file of a private authority"
        )
    return None
