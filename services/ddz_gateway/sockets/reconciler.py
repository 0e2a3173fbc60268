"""Looks over all the sessions a few times a second, which costs less than a timer for each."""

import asyncio
from collections.abc import Mapping

from ddz_gateway.sockets.session import Session
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.queues import in_batches
from ddz_runtime.process.logs import log
from ddz_store import Failed, Store
from ddz_store.home import sockets

_SCAN_SECONDS = 0.2


async def give_up_overdue(sessions: Mapping[str, Session], answer_seconds: float) -> None:
    while True:
        await asyncio.sleep(_SCAN_SECONDS)
        limit = asyncio.get_running_loop().time() - answer_seconds
        for session in [one for one in sessions.values() if one.asked_at <= limit]:
            session.give_up()


async def keep_reconciling(store: Store, sessions: Mapping[str, Session]) -> None:
    """Repairs what the broker has lost of the lobby, by comparing sessions with home."""
    while True:
        await asyncio.sleep(_SCAN_SECONDS)
        now = asyncio.get_running_loop().time()
        for due in in_batches([one for one in sessions.values() if one.lobby.check_at <= now]):
            # Beforehand, so that a call for a check which comes meanwhile is not forgotten.
            for session in due:
                session.lobby.put_off_check()
            rows = [
                sockets.OpenSocket(player=session.player, epoch=session.epoch) for session in due
            ]
            try:
                standings = await sockets.read_standing(store, rows)
            except Unavailable:
                for session in due:
                    session.check_home_soon()
                break
            for session, standing in zip(due, standings, strict=True):
                if isinstance(standing, Failed):
                    log.error("cannot reconcile", player=session.player, error=standing.error)
                elif sessions.get(session.player) is session:
                    session.reconcile(standing)
