"""Table talk. It commits nothing, so it never makes a move start again."""

from ddz_protocol.internal.commands import SayPhrase, TableCommand, request_key
from ddz_protocol.internal.deliveries import Answer, Talk
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import Said
from ddz_runtime.bus.queues import Mail, gateway_queue
from ddz_store import Failed, Shard
from ddz_store.shard import audiences
from ddz_store.shard.audiences import Hearers, Speaker
from ddz_table.seats import players_by_gateway


async def pass_on_phrases(shard: Shard, commands: list[TableCommand], mail: Mail) -> None:
    phrases = [command for command in commands if isinstance(command, SayPhrase)]
    spoken = await audiences.speak(shard, list(map(_speaker, phrases)))
    for say, hearers in zip(phrases, spoken, strict=True):
        refusal = Refusal.NOT_SEATED if isinstance(hearers, Failed) else hearers.refusal
        mail.add(gateway_queue(say.gateway), Answer(say.player, say.epoch, say.counter, refusal))
        if isinstance(hearers, Hearers):
            _pass_on(say, hearers, mail)


def _speaker(say: SayPhrase) -> Speaker:
    request = request_key(say.request) or f"{say.epoch}.{say.counter}"
    return Speaker(id=say.request.table, player=say.player, request=request)


def _pass_on(say: SayPhrase, hearers: Hearers, mail: Mail) -> None:
    if hearers.seat is None:
        return
    table = say.request.table
    frame = to_text(Said(table, hearers.seat, say.request.phrase))
    by_gateway = players_by_gateway(hearers.players, hearers.routes, hearers.audience)
    for gateway, players in by_gateway.items():
        others = [player for player in players if player != say.player]
        mail.add(gateway_queue(gateway), Talk(table, others, frame))
