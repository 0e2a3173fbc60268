"""Looks over all sessions and channels a few times a second. That costs less than a timer each."""

import asyncio
from collections.abc import Mapping

from ddz_gateway.sockets.channels import Channels
from ddz_gateway.sockets.session import Session
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.queues import in_batches
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context
from ddz_store import Failed, Store
from ddz_store.home.sockets import OpenSocket, read_standing

_SCAN_SECONDS = 0.2


async def look_over(context: Context, sessions: Mapping[str, Session], channels: Channels) -> None:
    reconciling: asyncio.Task[None] | None = None
    async with asyncio.TaskGroup() as tasks:
        while True:
            await asyncio.sleep(_SCAN_SECONDS)
            now = asyncio.get_running_loop().time()
            channels.read_due(now)
            limit = now - context.settings.answer_seconds
            for session in [one for one in sessions.values() if one.requests.asked_at <= limit]:
                session.requests.give_up(session)
                session.advance()
            due = [one for one in sessions.values() if one.lobby.check_at <= now]
            if due and (reconciling is None or reconciling.done()):
                reconciling = tasks.create_task(_reconcile(context.store, due))


async def _reconcile(store: Store, sessions: list[Session]) -> None:
    """Repairs what the broker has lost of the lobby, by comparing sessions with home."""
    for due in in_batches(sessions):
        # Beforehand, so that a call for a check which comes meanwhile is not forgotten.
        for session in due:
            session.lobby.put_off_check()
        rows = [OpenSocket(player=session.player, epoch=session.epoch) for session in due]
        try:
            standings = await read_standing(store, rows)
        except Unavailable:
            for session in due:
                session.lobby.check_soon()
            return
        for session, standing in zip(due, standings, strict=True):
            if isinstance(standing, Failed):
                log.error("cannot reconcile", player=session.player, error=standing.error)
            elif session.client.stage != "closed":
                session.reconcile(standing)
