"""Goes once through the dead letters, putting back whichever are to be kept.

Nothing is acknowledged before it has been published again, and nothing is handed back unread, which
would use up its deliveries.
"""

import re
from typing import Literal

from aio_pika.abc import AbstractIncomingMessage
from msgspec.json import decode

from ddz_admin.acting import Acting
from ddz_admin.looking import Found
from ddz_engine import DECK
from ddz_protocol.internal.commands import BotCommand, MatchmakingCommand, TableCommand
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import UNREADABLE, to_line
from ddz_runtime.bus.amqp import command_message
from ddz_runtime.bus.link import Link, as_unavailable
from ddz_runtime.bus.nodes import explain_refusal
from ddz_runtime.bus.queues import BOT, DEAD_LETTERS, MATCHMAKING, TABLE
from ddz_runtime.bus.worker import DeadLetter
from ddz_runtime.config.urls import split_amqp_urls
from ddz_runtime.errors import StartupError
from ddz_store.home.support import actions

Treatment = Literal["list", "retry", "drop"]

_COMMANDS = {TABLE: TableCommand, MATCHMAKING: MatchmakingCommand, BOT: BotCommand}
_MOST_SHOWN = 100
# A deal's secret or key has 64 digits, unless the letter was cut short. No id has as many as these.
_KEY = "[0-9a-f]{40,}"
_CARDS = f"(?<![A-Z])(?:{'|'.join(DECK)})+"
_SECRET = re.compile(f"{_KEY}|{_CARDS}")


async def treat(acting: Acting, urls: str, treatment: Treatment, reason: str = "") -> Found:
    """Raises `StartupError` where no node of the broker will do it."""
    store = acting.store
    entry = None if treatment == "list" else acting.entry(treatment, "dead letters", reason)
    if entry is None or await actions.is_repeat(store, entry):
        return await _go_through(urls, store.namespace, "list")
    found = await _go_through(urls, store.namespace, treatment)
    await actions.log(store, entry)
    return found


async def _go_through(urls: str, namespace: str, treatment: Treatment) -> Found:
    for url in split_amqp_urls(urls):
        try:
            async with as_unavailable(), Link(url).opened() as link:
                return await _treat_all(link, namespace, treatment)
        except Unavailable as failure:
            cause = failure.__cause__
    raise StartupError(
        explain_refusal(cause)
        or f"cannot read the dead letters ({type(cause).__name__}); "
        "check DDZ_AMQP_URL and DDZ_NAMESPACE"
    )


async def _treat_all(link: Link, namespace: str, treatment: Treatment) -> Found:
    counts = {"retried": 0, "dropped": 0, "kept": 0}
    shown: list[DeadLetter] = []

    async def publish(queue: str, lines: list[bytes]) -> None:
        await link.publish_confirmed(command_message(b"\n".join(lines)), f"{namespace}.{queue}")

    async with link.call():
        source = await link.confirmed.get_queue(f"{namespace}.{DEAD_LETTERS}")
    for _ in range(source.declaration_result.message_count or 0):
        async with link.call():
            message = await source.get(fail=False)
        if message is None:
            break
        kept = []
        for letter in _letters_in(message, namespace):
            if treatment == "drop":
                counts["dropped"] += 1
            elif treatment == "retry" and _is_command(letter):
                await publish(letter.queue, [letter.item.encode()])
                counts["retried"] += 1
            else:
                kept.append(letter)
        if kept:
            await publish(DEAD_LETTERS, list(map(to_line, kept)))
        async with link.call():
            await message.ack()
        counts["kept"] += len(kept)
        shown += kept[: _MOST_SHOWN - len(shown)]
    return {**counts, "letters": list(map(_without_secrets, shown))}


def _without_secrets(letter: DeadLetter) -> Found:
    """A damaged table's state has the key of its next deal, and cards that may still be in play."""
    reason, item = (_SECRET.sub("(hidden)", text) for text in (letter.reason, letter.item))
    return {"queue": letter.queue, "reason": reason, "item": item}


def _letters_in(message: AbstractIncomingMessage, namespace: str) -> list[DeadLetter]:
    """Ours say where they came from. What the broker gave up on says so in a header."""
    origin = str(message.headers.get("x-first-death-queue", "")).removeprefix(f"{namespace}.")
    letters = []
    for line in filter(None, message.body.split(b"\n")):
        try:
            letters.append(decode(line, type=DeadLetter))
        except UNREADABLE:
            letters.append(DeadLetter(origin, "delivered too often", line.decode(errors="replace")))
    return letters


def _is_command(letter: DeadLetter) -> bool:
    """The rest, such as a corrupt table's state, are kept only to be read."""
    try:
        decode(letter.item, type=_COMMANDS[letter.queue.partition(".")[0]])
    except (KeyError, *UNREADABLE):
        return False
    return True
