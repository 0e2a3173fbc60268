"""The table worker: load a batch's tables, decide, commit, and do again what met a conflict."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec.json import Decoder
from msgspec.structs import replace

from ddz_protocol.internal.commands import TableCommand, newest_heartbeat, shard_of
from ddz_protocol.internal.deliveries import Events
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_line, to_text
from ddz_runtime.bus.queues import TABLE, Mail, gateway_queue, in_batches, table_queue
from ddz_runtime.bus.worker import Worker, dead_letter
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log, warn_seldom
from ddz_runtime.process.retrying import retry_while_unavailable
from ddz_runtime.process.service import Context, Service
from ddz_runtime.timing.batches import Timed
from ddz_store import Shard
from ddz_store.home import shards
from ddz_store.shard import heartbeats, tables
from ddz_store.shard.tables import Instant, StoredTable
from ddz_table.config import TableConfig, Timing
from ddz_table.decision import Decision, abort, decide
from ddz_table.home import Home
from ddz_table.seats import players_by_gateway
from ddz_table.talk import pass_on_phrases
from ddz_table.work import Work, group_by_table

# After this many rounds the commands are dropped; their senders repeat them.
_MAX_ROUNDS = 8
# Likewise after this many workers have handed them on, as when no newer release is running.
_MAX_HOPS = 16
_COUNT_SHARDS_SECONDS = 1


class TableService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings = context.settings
        self._home = Home(context)
        self._config = TableConfig(Timing.of(settings), settings.bot_level)
        self._logs_events = settings.log_level == "debug"
        self._rest_ms = 0

    async def run(self) -> None:
        """Each shard's queue has its own consumer, so that a failing shard holds up no other."""
        store, consumed, in_use = self.context.store, 0, 1
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._home.watch())
            while True:
                for shard in range(consumed, in_use):
                    handle = Timed(partial(self.handle, store.shard(shard)))
                    commands: Decoder[TableCommand] = Decoder(TableCommand)
                    worker = Worker(self.context.bus, table_queue(shard), commands, handle)
                    tasks.create_task(worker.run())
                if consumed:
                    await asyncio.sleep(_COUNT_SHARDS_SECONDS + self._rest_ms / 1000)
                consumed = max(consumed, in_use)
                in_use = await retry_while_unavailable(partial(shards.count_in_use, store))

    async def handle(self, shard: Shard, commands: list[TableCommand]) -> Mail:
        if heartbeat := newest_heartbeat(commands):
            self._rest_ms = heartbeat.rest_ms
            await heartbeats.record(
                shard,
                sent_at=heartbeat.sent_at,
                any_gateway_serves=heartbeat.any_gateway_serves,
                ailing_gateways=" ".join(heartbeat.ailing_gateways),
                rest_ms=heartbeat.rest_ms,
            )
            await self._home.record_heartbeat(shard.number, heartbeat.home_sent_at)
        mail = Mail()
        await pass_on_phrases(shard, commands, mail)
        batch = group_by_table(commands)
        for _ in range(_MAX_ROUNDS):
            if batch:
                batch = await self._round(shard, batch, mail)
        return mail

    async def _round(self, shard: Shard, batch: list[Work], mail: Mail) -> list[Work]:
        """Returns the work for the next round: what met a conflict, and games now settled."""
        instant, loaded = await self._load(shard, batch, mail)
        decisions = [self._decide(stored, work, instant, mail) for work, stored in loaded]
        changes = [decision.change for decision in decisions]
        committed = await tables.commit(shard, changes, self.context.random)

        conflicted, copied, ended, moves_made = [], [], [], 0
        for (work, _), decision, is_committed in zip(loaded, decisions, committed, strict=True):
            if not is_committed:
                conflicted.append(work)
                continue
            _post(mail, decision)
            self._log(work, decision)
            moves_made += decision.moves_made
            if decision.ending:
                ended.append((work, decision))
            elif work.seating:
                copied.append(work)
        metrics.MOVES.inc(moves_made)
        if copied:
            await self._home.mark_copied(copied)
        if conflicted:
            metrics.CONFLICTS.inc(len(conflicted))
        if not ended:
            return conflicted
        return conflicted + await self._home.settle(ended, instant.wall_time, mail)

    async def _load(
        self, shard: Shard, batch: list[Work], mail: Mail
    ) -> tuple[Instant, list[tuple[Work, StoredTable]]]:
        """Only the tables that this release may work on."""
        instant, found = await tables.load(shard, [work.table for work in batch])
        loaded, newer = [], []
        for work, stored in zip(batch, found, strict=True):
            work.seating, work.is_unseated = None, False  # It must be read after the table.
            if stored is None:
                dead_letter(mail, TABLE, work.table, f"table {work.table} is corrupt")
            elif stored.is_newer:
                newer.append(work)
            else:
                loaded.append((work, stored))
        if in_doubt := [work for work, stored in loaded if work.needs_seating(stored)]:
            await self._home.read_seatings(shard.number, in_doubt, mail)
            newer += [work for work in in_doubt if work.has_newer_seating]
            loaded = [(work, stored) for work, stored in loaded if not work.has_newer_seating]
        if newer:
            await self._hand_on(shard, newer)
        return instant, loaded

    async def _hand_on(self, shard: Shard, batch: list[Work]) -> None:
        """During an upgrade, the next worker to take these commands may be of the newer release."""
        warn_seldom("left a table for a newer release's worker", table=batch[0].table)
        commands = [command for work in batch for command in work.commands]
        lines = [
            to_line(replace(one, hops=one.hops + 1)) for one in commands if one.hops < _MAX_HOPS
        ]
        # Not as mail, which is tried until it is sent: a worker must not wait on its own queue.
        with suppress(Unavailable):
            for some in in_batches(lines):
                await self.context.bus.publish(table_queue(shard.number), some)

    def _decide(self, stored: StoredTable, work: Work, instant: Instant, mail: Mail) -> Decision:
        # Without word from home, a player who is back may look absent. So no clock runs out.
        if not (work.seating or work.is_unseated) and work.needs_seating(stored):
            instant = replace(instant, healthy_since=None)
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
        for command in work.commands:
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


def _post(mail: Mail, decision: Decision) -> None:
    """Answers come before the events, so that an answer can ride on its event."""
    for queue, letter in decision.letters:
        mail.add(queue, letter)
    change, seats = decision.change, decision.seats
    watchers = seats.audience.size if seats.audience else 0
    for gateway, players in players_by_gateway(seats.players, seats.routes, seats.audience).items():
        events = Events(change.table, players, change.seq, change.events, watchers)
        mail.add(gateway_queue(gateway), events)
