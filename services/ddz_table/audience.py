"""Table talk, and snapshots for watchers. Neither commits, so neither makes a move start again."""

from contextlib import suppress

from ddz_protocol.internal.commands import (
    SayPhrase,
    SendPublicSnapshot,
    TableCommand,
    request_key,
)
from ddz_protocol.internal.deliveries import Answer, PublicSnapshot, Talk
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import Said
from ddz_runtime.bus.queues import Mail, gateway_queue
from ddz_store import Failed, Shard
from ddz_store.shard import audiences
from ddz_store.shard.audiences import AtTable, Hearers, Speaker, TableToShow
from ddz_table.config import Timing
from ddz_table_state.state import read_state
from ddz_table_state.views import table_frame

_KINDS = (SayPhrase, SendPublicSnapshot)


async def serve_audiences(
    shard: Shard, commands: list[TableCommand], timing: Timing, mail: Mail
) -> None:
    """It takes its own commands from the batch, and passes over the rest."""
    own = [command for command in commands if type(command) in _KINDS]
    if not own:
        return
    asks = [command for command in own if isinstance(command, SendPublicSnapshot)]
    found = await audiences.read_table(shard, [AtTable(ask.table) for ask in asks])
    for ask, stored in zip(asks, found, strict=True):
        mail.add(gateway_queue(ask.gateway), _public_snapshot(ask.table, stored, timing))

    phrases = [command for command in own if isinstance(command, SayPhrase)]
    spoken = await audiences.speak(shard, list(map(_speaker, phrases)))
    for say, hearers in zip(phrases, spoken, strict=True):
        refusal = Refusal.NOT_SEATED if isinstance(hearers, Failed) else hearers.refusal
        mail.add(gateway_queue(say.gateway), Answer(say.player, say.epoch, say.counter, refusal))
        if isinstance(hearers, Hearers):
            _pass_on(say, hearers, mail)


def _public_snapshot(
    table: str, stored: TableToShow | Failed | None, timing: Timing
) -> PublicSnapshot:
    if isinstance(stored, TableToShow):
        # A game that was aborted has no state left. A corrupt one is aborted at its next move.
        with suppress(Exception):
            # A settled table is shown just before its `finished`, so that the event can follow.
            seq, state = stored.seq - stored.settled, read_state(stored.state)
            frame = table_frame(state, None, table=table, room=stored.room, seq=seq, now=stored.now)
            return PublicSnapshot(table, seq, to_text(frame))
    return PublicSnapshot(table)


def _speaker(say: SayPhrase) -> Speaker:
    request = request_key(say.request) or f"{say.epoch}.{say.counter}"
    return Speaker(say.request.table, say.player, request)


def _pass_on(say: SayPhrase, hearers: Hearers, mail: Mail) -> None:
    if hearers.seat is None or hearers.audience is None:
        return
    players_at: dict[str, list[str]] = {gateway: [] for gateway in hearers.audience.gateways}
    for player, gateway in zip(hearers.players, hearers.routes, strict=False):
        if gateway and player != say.player:
            players_at.setdefault(gateway, []).append(player)
    table = say.request.table
    frame = to_text(Said(table, hearers.seat, say.request.phrase))
    for gateway, players in players_at.items():
        mail.add(gateway_queue(gateway), Talk(table, players, frame))
