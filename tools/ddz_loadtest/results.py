"""What a run measured. Everything adds up, so that processes and whole runs can be merged."""

import math
from collections import Counter, defaultdict
from typing import Annotated, Self

from pydantic import BaseModel, Field

# Each bucket is 4% wider than the last, which is the most that a percentile can be too high by.
_GROWTH = math.log(1.04)
_BUSY_SHARE = 0.85
_LAG_MS = 50
_VIOLATIONS_NAMED = 100


class Histogram(BaseModel):
    buckets: dict[int, int] = Field(default_factory=dict)
    max_ms: float = 0

    def record(self, ms: float) -> None:
        bucket = math.ceil(math.log(max(ms, 0.01)) / _GROWTH)
        self.buckets[bucket] = self.buckets.get(bucket, 0) + 1
        if ms > self.max_ms:
            self.max_ms = ms

    def add(self, other: Self) -> None:
        for bucket, count in other.buckets.items():
            self.buckets[bucket] = self.buckets.get(bucket, 0) + count
        self.max_ms = max(self.max_ms, other.max_ms)

    @property
    def count(self) -> int:
        return sum(self.buckets.values())

    def percentile(self, percent: float) -> float:
        left = self.count * percent / 100
        for bucket in sorted(self.buckets):
            left -= self.buckets[bucket]
            if left <= 0:
                return min(math.exp(bucket * _GROWTH), self.max_ms)
        return 0

    def summary(self) -> dict[str, float]:
        found = {"p50": self.percentile(50), "p99": self.percentile(99), "max": self.max_ms}
        return {name: round(ms, 2) for name, ms in found.items()}


class Requests(BaseModel):
    """All of one kind, such as `bid` or `GET /api/me`."""

    latency: Histogram = Field(default_factory=Histogram)
    failed: int = 0


class Violation(BaseModel):
    what: str
    player: str
    table: str | None
    detail: str

    def __str__(self) -> str:
        table = f" at table {self.table}" if self.table else ""
        return f"{self.what}: player {self.player}{table}{self.detail and ', '}{self.detail}"


class Tally(BaseModel):
    """One second's worth, or the sum of several."""

    tables: int = 0
    moves: int = 0
    games: int = 0
    timeouts: int = 0
    # Moves that the clock or autoplay made for a player.
    lost_turns: int = 0
    longest_pause_ms: float = 0
    errors: Counter[str] = Field(default_factory=Counter)
    violations: Counter[str] = Field(default_factory=Counter)
    latency: Histogram = Field(default_factory=Histogram)
    seating: Histogram = Field(default_factory=Histogram)
    generator_lag: Histogram = Field(default_factory=Histogram)
    requests: defaultdict[str, Annotated[Requests, Field(default_factory=Requests)]] = Field(
        default_factory=lambda: defaultdict(Requests)
    )
    first_violations: list[Violation] = Field(default_factory=list)

    def answered(self, request: str, ms: float) -> None:
        self.requests[request].latency.record(ms)

    def refused(self, request: str, error: str) -> None:
        self.requests[request].failed += 1
        self.errors[error] += 1

    def add_violation(
        self, what: str, player: str, table: str | None = None, detail: str = ""
    ) -> None:
        self.violations[what] += 1
        if len(self.first_violations) < _VIOLATIONS_NAMED:
            named = Violation(what=what, player=player, table=table, detail=detail)
            self.first_violations.append(named)

    def add(self, other: Self) -> None:
        self.tables += other.tables
        self.moves += other.moves
        self.games += other.games
        self.timeouts += other.timeouts
        self.lost_turns += other.lost_turns
        self.longest_pause_ms = max(self.longest_pause_ms, other.longest_pause_ms)
        self.errors += other.errors
        self.violations += other.violations
        self.latency.add(other.latency)
        self.seating.add(other.seating)
        self.generator_lag.add(other.generator_lag)
        for request, theirs in other.requests.items():
            self.requests[request].latency.add(theirs.latency)
            self.requests[request].failed += theirs.failed
        self.first_violations = (self.first_violations + other.first_violations)[:_VIOLATIONS_NAMED]


class Usage(BaseModel):
    cpu_seconds: float
    idle_bytes: int
    # Resident memory at the end of each measured second.
    memory_bytes: list[int]
    # The cores that it used in each measured second.
    cores: list[float] = Field(default_factory=list)


class Run(BaseModel):
    tables: Annotated[int, Field(gt=0)]
    think_seconds: float
    seconds: Annotated[int, Field(gt=0)]
    # One for each run that has been merged into this.
    ids: set[str] = Field(min_length=1)
    version: str | None = None
    targets: list[str] = Field(default_factory=list)
    options: dict[str, str] = Field(default_factory=dict)
    # The first measured Unix second, and the one after the last.
    window: tuple[int, int] | None = None
    # By Unix second, from the ramp-up to the last game's end.
    timeline: dict[int, Tally] = Field(default_factory=dict)
    # The seconds that count: after the ramp-up, and before the games are wound down.
    measured: Tally = Field(default_factory=Tally)
    # The requests of all the other seconds. The timeline leaves requests out, to stay small.
    unmeasured: Tally = Field(default_factory=Tally)
    # The largest share of a core that one generator process used.
    generator_busy: float = 0
    usage: dict[str, Usage] = Field(default_factory=dict)

    def add(self, other: Self) -> None:
        """Join a run that was made beside this one."""
        if (other.seconds, other.think_seconds) != (self.seconds, self.think_seconds):
            raise ValueError("only runs with the same --seconds and --think can be merged")
        if self.ids & other.ids:
            raise ValueError("some of its runs are in another file too; merge the single runs")
        self.tables += other.tables
        self.ids |= other.ids
        self.targets = list(dict.fromkeys(self.targets + other.targets))
        for name, value in other.options.items():
            if value not in self.options.setdefault(name, value).split(" or "):
                self.options[name] += f" or {value}"
        if windows := [window for window in (self.window, other.window) if window]:
            self.window = min(first for first, _ in windows), max(end for _, end in windows)
        self.measured.add(other.measured)
        self.unmeasured.add(other.unmeasured)
        for second, tally in other.timeline.items():
            self.timeline.setdefault(second, Tally()).add(tally)
        self.generator_busy = max(self.generator_busy, other.generator_busy)
        self.usage = {}

    def record(self, second: int, tally: Tally, is_measured: bool) -> None:
        if is_measured:
            self.measured.add(tally)
        else:
            self.unmeasured.add(Tally(requests=tally.requests))
        self.timeline.setdefault(second, Tally()).add(tally.model_copy(update={"requests": {}}))

    @property
    def whole(self) -> Tally:
        total = Tally()
        for tally in self.timeline.values():
            total.add(tally)
        return total

    @property
    def generator_was_bottleneck(self) -> bool:
        lag_ms = self.measured.generator_lag.percentile(99)
        return self.generator_busy > _BUSY_SHARE or lag_ms > _LAG_MS

    def cpu_us_per_move(self, service: str | None = None) -> float:
        chosen = [self.usage[service]] if service else list(self.usage.values())
        return 1e6 * sum(usage.cpu_seconds for usage in chosen) / max(1, self.measured.moves)

    def summary(self) -> dict[str, object]:
        measured, whole = self.measured, self.whole
        return {
            "tables": self.tables,
            "mean_tables_in_play": round(measured.tables / self.seconds, 1),
            "moves_per_second": round(measured.moves / self.seconds, 1),
            "offered_moves_per_second": (
                round(self.tables / self.think_seconds, 1) if self.think_seconds else None
            ),
            "games_per_second": round(measured.games / self.seconds, 2),
            "latency_ms": measured.latency.summary(),
            "seating_ms": whole.seating.summary(),
            "errors": dict(whole.errors),
            "timeouts": whole.timeouts,
            "lost_turns": whole.lost_turns,
            "longest_pause_ms": round(whole.longest_pause_ms, 1),
            "violations": dict(whole.violations),
            "first_violations": [violation.model_dump() for violation in whole.first_violations],
            "generator_was_bottleneck": self.generator_was_bottleneck,
            "cpu_us_per_move": round(self.cpu_us_per_move(), 1) if self.usage else None,
        }
