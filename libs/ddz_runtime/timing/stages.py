"""Joins a gateway's times and a worker's into the stages of one request. No I/O."""

from typing import NamedTuple, Self

from ddz_protocol.internal.deliveries import BatchTimes, Period


class Stage(NamedTuple):
    name: str
    period: Period
    # The waits for Redis within it.
    redis: list[Period]


class Timeline(NamedTuple):
    """In Unix seconds on the gateway's clock. The stages follow each other with no gap."""

    stages: list[Stage]

    @classmethod
    def of(cls, asked: float, sent: float, answered: float, batch: BatchTimes) -> Self:
        # The worker's clock may differ, but its work lies between the sending and the answer.
        began, ended = batch.period
        shift = max(0, sent - began) - max(0, ended - answered)

        def clip(period: Period, first: float, last: float) -> Period:
            start, end = (min(max(time + shift, first), last) for time in period)
            return start, end

        def with_redis(name: str, first: float, last: float) -> Stage:
            waits = (clip(wait, first, last) for wait in batch.redis)
            return Stage(name, (first, last), [wait for wait in waits if wait[0] < wait[1]])

        began, ended = clip(batch.period, sent, answered)
        return cls(
            [
                Stage("batch", (asked, sent), []),
                with_redis("broker", sent, began),
                with_redis("worker", began, ended),
                Stage("return", (ended, answered), []),
            ]
        )

    @classmethod
    def unanswered(cls, asked: float, sent: float | None, given_up: float) -> Self:
        later = [Stage("unanswered", (sent, given_up), [])] if sent else []
        return cls([Stage("batch", (asked, sent or given_up), []), *later])

    @property
    def period(self) -> Period:
        return self.stages[0].period[0], self.stages[-1].period[1]

    def seconds(self) -> dict[str, float]:
        """They add up to the whole, since a wait for Redis counts only under `redis`."""
        found = {"redis": 0.0}
        for name, (start, end), waits in self.stages:
            waited = sum(last - first for first, last in waits)
            found[name] = max(0, end - start - waited)
            found["redis"] += waited
        return found
