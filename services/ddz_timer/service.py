"""Independent loops, none of which decides anything. Copies of the timer need no leader."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any

from ddz_protocol.internal.commands import Heartbeat, Wake, shard_of
from ddz_protocol.internal.deliveries import CutOff
from ddz_protocol.messages import to_line
from ddz_runtime.bus.queues import (
    FINISHED_GAMES,
    MATCHMAKING,
    MAX_BATCH,
    Mail,
    gateway_queue,
    table_queue,
)
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context, Service
from ddz_store import Failed
from ddz_store.condition import Condition
from ddz_store.home import games, presence, queues, rest, seatings, shards
from ddz_store.home.history import archive
from ddz_store.home.support import admin
from ddz_store.policy import FRESH_HEARTBEAT_MS
from ddz_timer.guests import GuestSweeper
from ddz_timer.records import RecordKeeper
from ddz_timer.repeating import CENSUS_SECONDS, HEARTBEAT_SECONDS, Loops, Step, repeat
from ddz_timer.shard_timer import ShardTimer

# Slower than a shard's: no clock depends on it, and a lost command waits this long anyway.
_MATCHMAKING_HEARTBEAT_SECONDS = 0.5
_LOOK_OUT_SECONDS = 0.5
_SEATINGS_SECONDS = 0.15
_SWEEP_SECONDS = 1.0
_PUBLISH_SECONDS = 1.0
_GAMES_AT_ONCE = 64


class TimerService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shards: list[tuple[ShardTimer, asyncio.Task[None]]] = []
        # What home last said, and when that was on this process's clock.
        self._survey: tuple[presence.Survey, float] | None = None
        self._loops = Loops()

    async def run(self) -> None:
        optional: list[Step] = []
        guests, records = GuestSweeper(self.context), RecordKeeper(self.context)
        # On a members' server, a guest who was deleted could not come back.
        guests_lapse = self.context.settings.signup == "open"
        if guests_lapse and self.context.settings.keep_guests_days:
            optional.append(guests.sweep_page)
        if guests_lapse and self.context.settings.keep_new_guests_days:
            optional.append(guests.sweep_new_guests)
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(repeat(self._survey_home))
            await self._loops.run(
                self._send_matchmaking_heartbeat,
                self._sweep_dead_gateway,
                self._sum_up_shards,
                self._lift_ended_bans,
                records.trim,
                records.remove_deleted_names,
                *optional,
                chores=[
                    self._wake_changed_seatings,
                    self._publish_finished_games,
                    self._take_census,
                    self._count_dead_letters,
                ],
            )

    async def _survey_home(self) -> float:
        asked_at = asyncio.get_running_loop().time()
        try:
            survey = await presence.survey(self.context.store)
        except Exception:
            self._loops.go_on(then_rest=False)
            raise
        self._survey = survey, asked_at
        self._time_shards(survey.shards_in_use)
        self._loops.go_on(then_rest=survey.rest_ms > 0)
        metrics.AILING_GATEWAYS.set(len(survey.ailing))
        # A gateway that has lost Redis cannot see that the others still have it.
        for cut_off in survey.cut_off:
            await self.context.bus.publish(gateway_queue(cut_off), [to_line(CutOff())])
        return await self._rest(survey.rest_ms / 1000) if survey.rest_ms else HEARTBEAT_SECONDS

    async def _rest(self, seconds: float) -> float:
        """Ends early when somebody comes on line."""
        await asyncio.sleep(_LOOK_OUT_SECONDS)
        while (seconds := seconds - _LOOK_OUT_SECONDS) > 0:
            if not await rest.is_resting(self.context.store):
                break
            await asyncio.sleep(_LOOK_OUT_SECONDS)
        return 0

    def _time_shards(self, in_use: int) -> None:
        while len(self._shards) < in_use:
            timer = ShardTimer(self.context, len(self._shards), self._heartbeat)
            self._shards.append((timer, self._tasks.create_task(timer.run(self._loops))))
        while len(self._shards) > in_use:
            self._shards.pop()[1].cancel()

    def _heartbeat(self) -> Heartbeat | None:
        """On home's clock; or None, where home has not answered lately."""
        if self._survey is None:
            return None
        survey, asked_at = self._survey
        age_ms = round((asyncio.get_running_loop().time() - asked_at) * 1000)
        now = survey.tick.now + age_ms
        heartbeat = Heartbeat(now, now, survey.any_serves, tuple(survey.ailing), survey.rest_ms)
        return heartbeat if age_ms <= FRESH_HEARTBEAT_MS + survey.rest_ms else None

    async def _send_matchmaking_heartbeat(self) -> float:
        if heartbeat := self._heartbeat():
            await self.context.bus.publish(MATCHMAKING, [to_line(heartbeat)])
        return _MATCHMAKING_HEARTBEAT_SECONDS

    async def _wake_changed_seatings(self) -> float:
        mail, tables = Mail(), await seatings.claim_uncopied(self.context.store, MAX_BATCH)
        for table in tables:
            mail.add(table_queue(shard_of(table)), Wake(table, seating_changed=True))
        await _best_effort([self.context.bus.publish(*one) for one in mail.lines.items()])
        return 0 if len(tables) == MAX_BATCH else _SEATINGS_SECONDS

    async def _sweep_dead_gateway(self) -> float:
        if not (self._survey and self._survey[0].ailing):
            return _SWEEP_SECONDS
        if gateway := await presence.sweep_dead_gateway(self.context.store, MAX_BATCH):
            log.warning("a gateway's lease ran out; taking its players off line", gateway=gateway)
            return 0
        return _SWEEP_SECONDS

    async def _publish_finished_games(self) -> float:
        """A game is listed when it is settled, and struck off only once the broker confirms it."""
        store, publish = self.context.store, partial(self.context.bus.publish, FINISHED_GAMES)
        claimed = await games.claim_unpublished(store, _GAMES_AT_ONCE)
        confirmed = await _best_effort([publish([game.record.encode()]) for game in claimed])
        sent = [game for game, is_sent in zip(claimed, confirmed, strict=True) if is_sent]
        await games.mark_published(store, [game.table for game in sent])
        return 0 if len(sent) == _GAMES_AT_ONCE else _PUBLISH_SECONDS

    async def _sum_up_shards(self) -> float:
        timers = [timer for timer, _ in self._shards]
        metrics.LIVE_TABLES.set(sum(timer.status.live_tables for timer in timers))
        metrics.OUTAGE.set(not self._heartbeat() or any(timer.status.outage for timer in timers))
        offsets = [timer.clock_offset_ms for timer in timers]
        offsets.append(self._survey[0].tick.clock_offset_ms if self._survey else 0)
        metrics.CLOCK_OFFSET.set(max(offsets) / 1000)
        return 1

    async def _count_dead_letters(self) -> float:
        metrics.DEAD_LETTERS_QUEUED.set(await self.context.bus.count_dead_letters())
        return CENSUS_SECONDS

    async def _lift_ended_bans(self) -> float:
        await admin.lift_ended_bans(self.context.store)
        return CENSUS_SECONDS

    async def _measure_unarchived(self) -> None:
        """The timer measures this, because it matters most when no archive runs."""
        backlog = await archive.measure_backlog(self.context.store)
        metrics.UNARCHIVED_GAMES.set(backlog.games)
        metrics.UNARCHIVED_AGE.set(backlog.oldest_age_ms / 1000)
        metrics.UNARCHIVED_LIMIT.set(self.context.settings.most_unarchived_games)

    async def _take_census(self) -> float:
        store, rooms = self.context.store, self.context.rooms
        metrics.SEATING_PAUSED.set(not await shards.may_open_tables(store))
        await self._measure_primaries()
        if self.context.settings.database_url:
            await self._measure_unarchived()
        # Last, because it fails while the replicas are away, which the others must show.
        counted = await queues.count_players(store, list(rooms))
        for room, counts in zip(rooms, counted, strict=True):
            if not isinstance(counts, Failed):
                metrics.PLAYERS_WAITING.labels(room).set(counts.waiting + counts.simulated_waiting)
        return CENSUS_SECONDS

    async def _measure_primaries(self) -> None:
        """Of several primaries, the metrics show the one that is worst off."""
        store = self.context.store
        slots = [store, *map(store.shard, range(len(self._shards)))]
        asked = await asyncio.gather(*(slot.condition() for slot in slots), return_exceptions=True)
        if primaries := [one for one in asked if isinstance(one, Condition)]:
            fullest = max(primaries, key=lambda one: one.fullness)
            metrics.REDIS_MEMORY.set(fullest.used_memory)
            metrics.REDIS_MEMORY_LIMIT.set(fullest.max_memory)
            metrics.REDIS_REPLICAS_NEEDED.set(max(one.replicas_needed for one in primaries))
            counts = [one.replicas_in_step for one in primaries if one.replicas_in_step is not None]
            metrics.REDIS_REPLICAS.set(min(counts, default=float("nan")))


async def _best_effort(publishing: list[Coroutine[Any, Any, None]]) -> list[bool]:
    """Whether each was confirmed. A timer claims the others again later."""
    return [not failed for failed in await asyncio.gather(*publishing, return_exceptions=True)]
