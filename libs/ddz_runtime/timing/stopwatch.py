"""A gateway's part: it looks at each request that ends, and measures, logs or traces a few."""

import os
import time
from random import random
from typing import NamedTuple

from ddz_protocol.internal.deliveries import BatchTimes
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_runtime.timing.sampling import share_to_trace
from ddz_runtime.timing.stages import Timeline

_SLOW_SECONDS = 1
_SECONDS_BETWEEN_SLOW_LINES = 1
# Timing every move would add a fiftieth to its cost, and its stages a tenth.
_TIME_ONE_IN = 4
_STAGES_OF_ONE_IN = 32


class Asked(NamedTuple):
    """All that logs and traces may show of a request. None of it is text that a client chose."""

    request: str
    player: str | None
    table: str | None
    # How often its command was published.
    copies: int
    # On the event loop's clock.
    asked_at: float
    sent_at: float
    ended_at: float


class Stopwatch:
    def __init__(self) -> None:
        # Of the batch whose answers are being delivered.
        self.batch = BatchTimes("", (0, 0), [])
        self._share = share_to_trace(os.environ)
        self._moves = self._slow_unlogged = 0
        self._next_slow_line_at = 0.0
        self._is_measured = self._is_logged = self._is_sampled = False
        if self._share:
            from ddz_runtime.timing.traces import Traces

            self._traces = Traces()

    def wants(self, asked_at: float, now: float, is_move: bool) -> bool:
        """Takes note of an answer. If it returns True, call `describe` at once.

        This is all that most requests cost. The lobby is slow by design, and is only traced.
        """
        self._is_sampled = random() < self._share
        self._is_measured = self._is_logged = False
        if is_move:
            self._moves += 1
            if self._moves % _TIME_ONE_IN == 0:
                metrics.MOVE_LATENCY.observe(now - asked_at)
                self._is_measured = self._moves % _STAGES_OF_ONE_IN == 0
            if now - asked_at > _SLOW_SECONDS:
                self._is_logged = now >= self._next_slow_line_at
                self._slow_unlogged += not self._is_logged
        return self._is_sampled or self._is_measured or self._is_logged

    def describe(self, asked: Asked) -> None:
        now = asked.ended_at
        epoch = time.time() - now
        asked_at, sent_at = epoch + asked.asked_at, epoch + asked.sent_at
        timeline = Timeline.of(asked_at, sent_at, epoch + now, self.batch)
        stages = timeline.seconds()
        if self._is_measured:
            for stage, seconds in stages.items():
                metrics.MOVE_STAGE.labels(stage).observe(seconds)
        if not (self._is_sampled or self._is_logged):
            return
        facts = {**_facts_of(asked), "worker": self.batch.worker}
        if self._share:
            facts["trace_id"] = self._traces.send(asked.request, timeline, facts, failed=False)
        facts["ms"] = round((now - asked.asked_at) * 1000)
        if not self._is_logged:
            log.info("request traced", **facts)
            return
        log.warning(
            "slow move",
            held_by=max(stages, key=stages.__getitem__),
            **facts,
            stages_ms={stage: round(seconds * 1000) for stage, seconds in stages.items()},
            others_unlogged=self._slow_unlogged,
        )
        self._slow_unlogged, self._next_slow_line_at = 0, now + _SECONDS_BETWEEN_SLOW_LINES

    def give_up(self, asked: Asked) -> None:
        """For a request that has had its time, and no answer."""
        facts = _facts_of(asked)
        if random() < self._share:
            now = time.time()
            epoch = now - asked.ended_at
            sent = epoch + asked.sent_at if asked.copies else None
            timeline = Timeline.unanswered(epoch + asked.asked_at, sent, now)
            facts["trace_id"] = self._traces.send(asked.request, timeline, facts, failed=True)
        log.warning("request unanswered", **facts)


def _facts_of(asked: Asked) -> dict[str, str | int]:
    facts = {name: getattr(asked, name) for name in ("request", "player", "table", "copies")}
    return {name: value for name, value in facts.items() if value is not None}
