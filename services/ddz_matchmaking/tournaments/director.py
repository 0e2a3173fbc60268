"""Takes each due tournament as far as it can go. Any worker may, and any step may be repeated."""

from ddz_matchmaking.tournaments.progress import Step
from ddz_matchmaking.tournaments.rounds import pair_round, seat_deal
from ddz_protocol.internal.commands import Wake, shard_of
from ddz_protocol.messages import UNREADABLE
from ddz_runtime.bus.queues import Mail, table_queue
from ddz_runtime.process.logs import log, warn_seldom
from ddz_runtime.process.service import Context
from ddz_store import Failed, ScriptError
from ddz_store.home import lobby
from ddz_store.home.tournaments import heads, pages, steps
from ddz_store.home.tournaments.steps import Presence, Skipped
from ddz_tournament_state.book import read_book, read_pairing
from ddz_tournament_state.head import FromNewerRelease, read_head

# All of these are for one heartbeat, which comes twice a second. So a thousand tables open in
# four seconds, and only one commit's tables are ever in front of other games' moves.
_TOURNAMENTS = 16
_STEPS = 6
_TABLES, _TABLES_A_COMMIT = 128, 32
_RESULTS_A_STEP = 500
_RECORDS_A_STEP = 64


class Director:
    def __init__(self, context: Context) -> None:
        self._store, self._bus, self._random = context.store, context.bus, context.random
        self._zone = context.settings.zone

    async def work(self) -> None:
        tables = _TABLES
        for id in await steps.claim_due(self._store, _TOURNAMENTS):
            try:
                for _ in range(_STEPS):
                    if not await self._step(id):
                        break
                tables -= await self._open_tables(id, tables)
            except FromNewerRelease:
                warn_seldom("a newer release's tournament waits for a newer worker", tournament=id)
            except (*UNREADABLE, ScriptError, LookupError) as error:
                warn_seldom("a tournament is damaged", tournament=id, error=str(error))

    async def _step(self, id: str) -> bool:
        """Returns whether another may follow at once."""
        store = self._store
        situation = await steps.load(store, id=id, most_results=_RESULTS_A_STEP)
        if situation is None:
            return False
        head = read_head(situation.head.state)
        step, before = Step(head, situation, self._random, self._zone), (head.stage, head.phase)
        has_ended_everywhere = head.phase in ("showing", "closing") and not situation.live_games
        if releases := bool(has_ended_everywhere and situation.withheld_records):
            version = situation.head.version
            await steps.release_records(store, id=id, version=version, most=_RECORDS_A_STEP)
        elif head.phase == "showing" and situation.secret:
            [pairing] = await pages.read_list(store, id, "pairings", head.round - 1)
            step.show_deal(read_pairing(pairing))
        elif head.phase == "pairing" and situation.secret:
            book = await read_book(store, head)
            presence = await self._presence_of([one.id for one in book.entrants])
            step.seat_round(*pair_round(book, presence, situation.secret, situation.joins))
        else:
            if situation.live_games and not situation.results:
                await steps.abort_lost_games(store, id)
            step.advance()
        if await heads.commit(store, step.change()) != "done":
            return False
        has_moved = (head.stage, head.phase) != before
        if has_moved:
            log.debug("tournament moved on", tournament=id, round=head.round, phase=head.phase)
        return head.phase != "ended" and (has_moved or releases or situation.has_more_results)

    async def _presence_of(self, players: list[str]) -> dict[str, Presence]:
        read = zip(players, await steps.read_presence(self._store, players), strict=True)
        return {player: one for player, one in read if isinstance(one, Presence)}

    async def _open_tables(self, id: str, most: int) -> int:
        """Returns how many it tried. A deal that meets a conflict goes on waiting."""
        store, tried = self._store, 0
        while tried < most:
            due = await steps.load_due_deals(store, id=id, most=min(_TABLES_A_COMMIT, most - tried))
            if due is None:
                break
            tried += len(due.deals)
            head = read_head(due.state)
            seated = {one.slot: seat_deal(head, due.key, one, self._random) for one in due.deals}
            await steps.skip(
                store, [Skipped(id=id, slot=s) for s, one in seated.items() if not one]
            )
            changes, mail = list(filter(None, seated.values())), Mail()
            for result in await lobby.commit(store, changes, self._random):
                if isinstance(result, Failed):
                    raise ScriptError(result.error)
                for table in result.tables if result else ():
                    mail.add(table_queue(shard_of(table)), Wake(table))
            await self._bus.post(mail)
        return tried
