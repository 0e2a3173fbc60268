"""JSON log lines on stderr, from our code and from libraries alike."""

import asyncio
import logging
import re
import sys
from time import monotonic
from typing import Any

import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor, WrappedLogger

log: FilteringBoundLogger = structlog.get_logger()

# A password may hold any character, so these take all they can of one line of a JSON string.
_REST_OF_LINE = r'(?:[^"\\]|\\[^n])*'
_URL_CREDENTIALS = re.compile(rf"://{_REST_OF_LINE}@")
_NAMED_SECRET = re.compile(rf"(password=|token=|bearer ){_REST_OF_LINE}", re.IGNORECASE)
_REPEAT_SECONDS = 10
_warned_at: dict[str, float] = {}


def configure_logs(service: str, level: str) -> None:
    def add_service(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
        return {"service": service, **event}

    render_json = structlog.processors.JSONRenderer()

    def render(logger: WrappedLogger, method: str, event: EventDict) -> str:
        return _without_secrets(str(render_json(logger, method, event)))

    steps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        structlog.processors.format_exc_info,
        add_service,
        render,
    ]
    handler = logging.StreamHandler(sys.stderr)
    formatter = structlog.stdlib.ProcessorFormatter
    handler.setFormatter(formatter(processors=[formatter.remove_processors_meta, *steps]))
    # Libraries stay at warnings: their debug output holds whole frames, tokens included.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # They log every failed reconnect, which `log_outage` reports more calmly.
    for library in ("aio_pika", "aiormq"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    # Our own lines go around `logging`, which would be most of their cost.
    structlog.configure(
        processors=steps,
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )


def _without_secrets(line: str) -> str:
    # Named ones first: an @ in one would pass for the end of a URL's credentials.
    return _URL_CREDENTIALS.sub("://***@", _NAMED_SECRET.sub(r"\1***", line))


def log_loop_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """For `set_exception_handler`. It leaves out the late failure of a connection given up.

    When a connection attempt is cancelled, uvloop lets its name look-up go on. If that then fails,
    as on a machine that is cut off, nobody waits for it. The outage has been logged already.
    """
    future = context.get("future")
    was_given_up = future is not None and not isinstance(future, asyncio.Task)
    if not (was_given_up and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


def log_outage(part: str, error: BaseException) -> None:
    warn_seldom(f"{part} is unavailable; retrying", error=f"{type(error).__name__}: {error}")


def warn_seldom(event: str, **fields: object) -> None:
    """For what is retried several times a second. Details go in `fields`, or memory would grow."""
    now = monotonic()
    if now - _warned_at.get(event, -_REPEAT_SECONDS) >= _REPEAT_SECONDS:
        _warned_at[event] = now
        log.warning(event, **fields)
