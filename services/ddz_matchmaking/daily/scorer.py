"""Asks the bot service for the par of each deal that has ended, and scores it by the answer.

Par is not played before then, so there is nothing to keep secret.
"""

from collections.abc import Sequence

from msgspec.json import decode

from ddz_matchmaking.daily.scoring import score_deal, was_fair
from ddz_protocol.internal.commands import ParPlayed, PlayPar
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.records import GameRecord
from ddz_runtime.bus.queues import BOT, Mail
from ddz_runtime.process.logs import warn_seldom
from ddz_store import Failed, ScriptError, Store
from ddz_store.home.daily import deals, standings

_DEALS_A_HEARTBEAT = 32


async def ask_for_pars(store: Store, mail: Mail) -> None:
    """A question or an answer may be lost, so a deal is asked about until it is scored."""
    try:
        tables = await deals.claim_unscored(store, _DEALS_A_HEARTBEAT)
    except ScriptError as error:  # The rest of the batch must still be answered.
        _warn(str(error))
        return
    for record, _ in await _read_fair_deals(store, tables):
        mail.add(BOT, PlayPar(record))


async def score_by_pars(store: Store, pars: Sequence[ParPlayed]) -> None:
    by_table = {played.table: played for played in pars}
    fair = await _read_fair_deals(store, list(by_table))
    scores = [score_deal(record, seat, by_table[record.table]) for record, seat in fair]
    for failure in filter(None, await standings.score(store, scores)):
        _warn(failure.error)


async def _read_fair_deals(store: Store, tables: list[str]) -> list[tuple[GameRecord, int]]:
    """Each with its player's seat. The others are given back."""
    fair, spoilt = [], []
    for deal in await deals.read_ended(store, tables):
        if isinstance(deal, Failed):
            _warn(deal.error)
        elif deal and (record := _read_record(deal.record)) and was_fair(record, deal.seat):
            fair.append((record, deal.seat))
        elif deal:
            spoilt.append(deal.table)
    await deals.give_back(store, spoilt)
    return fair


def _read_record(text: str | None) -> GameRecord | None:
    try:
        return decode(text or "", type=GameRecord)
    except UNREADABLE:
        return None


def _warn(error: str) -> None:
    warn_seldom("cannot score a daily deal", error=error)
