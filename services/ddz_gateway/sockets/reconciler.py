"""Repairs what the broker has lost of the lobby, by comparing sessions with home."""

from ddz_gateway.sockets.session import Session
from ddz_protocol.internal.errors import Unavailable
from ddz_runtime.bus.queues import in_batches
from ddz_runtime.process.logs import log
from ddz_store import Failed, Store
from ddz_store.home.sockets import OpenSocket, read_standing


async def reconcile(store: Store, sessions: list[Session]) -> None:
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
