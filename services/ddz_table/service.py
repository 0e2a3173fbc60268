"""The table worker: load a batch's tables, decide, commit, and do again what met a conflict."""

import asyncio
from functools import partial

from msgspec.json import Decoder
from msgspec.structs import replace

from ddz_protocol.internal.commands import TableCommand, newest_heartbeat, shard_of
from ddz_protocol.internal.deliveries import Events
from ddz_protocol.messages import to_text
from ddz_runtime.bus.queues import TABLE, Mail, gateway_queue, table_queue
from ddz_runtime.bus.worker import Worker, dead_letter
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_runtime.process.service import Context, Service
from ddz_store import Failed, Shard
from ddz_store.home import shards
from ddz_store.shard import heartbeats, tables
from ddz_store.shard.tables import Committed, StoredTable, TableId
from ddz_table.audience import serve_audiences
from ddz_table.config import Instant, TableConfig, Timing
from ddz_table.decision import Decision, abort, decide
from ddz_table.home import Home
from ddz_table.work import Work, group_by_table

# After this many rounds the commands are dropped; their senders repeat them.
_MAX_ROUNDS = 8
_COUNT_SHARDS_SECONDS = 1


class TableService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings = context.settings
        self._home = Home(context)
        self._config = TableConfig(Timing.of(settings), settings.bot_level, context.random)
        self._logs_events = settings.log_level == "debug"

    async def run(self) -> None:
        """Each shard's queue has its own consumer, so that a failing shard holds up no other."""
        store, consumed, in_use = self.context.store, 0, 1
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._home.watch())
            while True:
                for shard in range(consumed, in_use):
                    handle = partial(self.handle, store.shard(shard))
                    commands: Decoder[TableCommand] = Decoder(TableCommand)
                    worker = Worker(self.context.bus, table_queue(shard), commands, handle)
                    tasks.create_task(worker.run())
                if consumed:
                    await asyncio.sleep(_COUNT_SHARDS_SECONDS)
                consumed = max(consumed, in_use)
                in_use = await retry_while_unavailable(partial(shards.count_in_use, store))

    async def handle(self, shard: Shard, commands: list[TableCommand]) -> Mail:
        if heartbeat := newest_heartbeat(commands):
            await heartbeats.record(
                shard,
                sent_at=heartbeat.sent_at,
                any_gateway_serves=heartbeat.any_gateway_serves,
                ailing_gateways=" ".join(heartbeat.ailing_gateways),
                rest_ms=heartbeat.rest_ms,
            )
            await self._home.record_heartbeat(shard.number, heartbeat.home_sent_at)
        mail = Mail()
        await serve_audiences(shard, commands, self._config.timing, mail)
        batch = group_by_table(commands)
        for _ in range(_MAX_ROUNDS):
            if batch:
                batch = await self._round(shard, batch, mail)
        return mail

    async def _round(self, shard: Shard, batch: list[Work], mail: Mail) -> list[Work]:
        """Returns the work for the next round: what met a conflict, and games now settled."""
        loaded = await self._load(shard, batch, mail)
        decisions = [self._decide(stored, work, mail) for work, stored in loaded]
        changes = [decision.change for decision in decisions]
        results = await tables.commit(shard, changes, self.context.random)

        conflicted, copied, ended, moves_made = [], [], [], 0
        for (work, _), decision, result in zip(loaded, decisions, results, strict=True):
            if isinstance(result, Committed):
                _post(mail, decision, result.recent_events)
                self._log(work, decision)
                moves_made += decision.moves_made
                if decision.ending:
                    ended.append((work, decision))
                elif work.seating:
                    copied.append(work)
            elif result is None:
                conflicted.append(work)
            else:
                dead_letter(mail, TABLE, work.table, f"table {work.table}: {result.error}")
        metrics.MOVES.inc(moves_made)
        if copied:
            await self._home.mark_copied(copied)
        if conflicted:
            metrics.CONFLICTS.inc(len(conflicted))
        if not ended:
            return conflicted
        return conflicted + await self._home.settle(ended, loaded[0][1].wall_time, mail)

    async def _load(
        self, shard: Shard, batch: list[Work], mail: Mail
    ) -> list[tuple[Work, StoredTable]]:
        loaded = []
        found = await tables.load(shard, [TableId(work.table) for work in batch])
        for work, stored in zip(batch, found, strict=True):
            work.seating, work.is_unseated = None, False  # It must be read after the table.
            if isinstance(stored, Failed):
                dead_letter(mail, TABLE, work.table, f"cannot load: {stored.error}")
            else:
                loaded.append((work, stored))
        if in_doubt := [work for work, stored in loaded if work.needs_seating(stored)]:
            await self._home.read_seatings(shard.number, in_doubt, mail)
        return loaded

    def _decide(self, stored: StoredTable, work: Work, mail: Mail) -> Decision:
        # Without word from home, a player who is back may look absent. So no clock runs out.
        is_uninformed = work.needs_seating(stored) and not (work.seating or work.is_unseated)
        healthy_since = None if is_uninformed else stored.healthy_since
        instant = Instant(stored.now, healthy_since, stored.wall_time, stored.ailing_gateways)
        try:
            return decide(stored, work, instant, self._config)
        except Exception as error:
            failure = type(error).__name__
        try:
            # The table is at fault only if it fails with no command too.
            decision = decide(stored, replace(work, asks=[], others=[]), instant, self._config)
        except Exception:
            dead_letter(mail, TABLE, stored.state, f"table {work.table} is corrupt: {failure}")
            return abort(stored, work, instant)
        for command in (*work.asks, *work.others):
            dead_letter(mail, table_queue(shard_of(work.table)), to_text(command), failure)
        return decision

    def _log(self, work: Work, decision: Decision) -> None:
        if decision.dealt:
            log.info("game dealt", table=work.table, players=decision.seats.players)
        if self._logs_events:
            for event in decision.change.events:
                log.debug("event stored", table=work.table, frame=event)
        if decision.change.settles and (outcome := work.settled_as):
            log.info(
                "game finished", table=work.table, reason=outcome.reason, deltas=outcome.deltas
            )


def _post(mail: Mail, decision: Decision, recent_events: list[str]) -> None:
    """Answers and snapshots, then the events, so that an answer can ride on its event."""
    for queue, letter in decision.letters:
        mail.add(queue, letter)
    change, seats = decision.change, decision.seats
    frames = recent_events if len(recent_events) > len(change.events) else change.events
    if not frames:
        return
    players_at: dict[str, list[str]] = {}
    for player, gateway in zip(seats.players, seats.routes, strict=True):
        if gateway:
            players_at.setdefault(gateway, []).append(player)
    watchers = 0
    if seats.audience:
        watchers = seats.audience.size
        players_at = {gateway: [] for gateway in seats.audience.gateways} | players_at
    first_seq = change.seq - len(frames) + 1
    for gateway, players in players_at.items():
        mail.add(gateway_queue(gateway), Events(change.table, players, first_seq, frames, watchers))
