"""A run in words, for the terminal and for the report."""

from ddz_loadtest.pacing import MOVES_A_GAME
from ddz_loadtest.results import Histogram, Run, Tally


def progress_line(phase: str, elapsed: int, tally: Tally) -> str:
    problems = sum(tally.errors.values()) + sum(tally.violations.values())
    return (
        f"{elapsed:4d} s {phase:<12} {tally.tables:6,} tables {tally.moves:7,} moves/s "
        f"{tally.games:4,} games/s  p99 {tally.latency.percentile(99):7.1f} ms  {problems} errors"
    )


def figures(run: Run) -> dict[str, str]:
    measured, whole = run.measured, run.whole
    rate = measured.moves / run.seconds
    share = rate * run.think_seconds / run.tables
    due = f" (about {run.tables / run.think_seconds / MOVES_A_GAME:,.1f} are due)" if share else ""
    return {
        "tables in play": f"{measured.tables / run.seconds:,.0f} of {run.tables:,}",
        "moves a second": f"{rate:,.0f}" + (f" ({share:.1%} of those offered)" if share else ""),
        "games a second": f"{measured.games / run.seconds:,.1f}{due}",
        "move latency": _spread(measured.latency),
        "longest pause": f"{whole.longest_pause_ms / 1000:,.2f} s",
        "time to be seated": _spread(whole.seating),
        "errors": _counted(whole.errors),
        "timeouts": f"{whole.timeouts:,}",
        "turns lost": f"{whole.lost_turns:,}",
        "violations": _counted(whole.violations),
    }


def usage_figures(run: Run) -> dict[str, str]:
    if not (run.usage and run.measured.moves):
        return {}
    found = {"CPU a move": f"{run.cpu_us_per_move():,.0f} µs"}
    for name, usage in run.usage.items():
        found[f"  {name}"] = (
            f"{run.cpu_us_per_move(name):,.0f} µs a move, "
            f"{usage.cpu_seconds / run.seconds:.0%} of a core, "
            f"{max(usage.memory_bytes, default=0) / 2**20:,.0f} MiB "
            f"({usage.idle_bytes / 2**20:,.0f} idle)"
        )
    return found


def warning(run: Run) -> str | None:
    if not run.generator_was_bottleneck:
        return None
    return (
        f"The generator may have been the bottleneck: a process used {run.generator_busy:.0%} of "
        f"a core and ran up to {run.measured.generator_lag.max_ms:,.0f} ms late. "
        "Use more --processes, or more machines and --merge."
    )


def failures(run: Run, max_p99_ms: float | None) -> list[str]:
    found = [f"{count:,} × {what}" for what, count in run.whole.violations.items()]
    p99 = run.measured.latency.percentile(99)
    if not run.measured.moves:
        found.append("no move was made")
    if max_p99_ms is not None and p99 > max_p99_ms:
        found.append(f"p99 latency is {p99:,.1f} ms, over --max-p99-ms {max_p99_ms:g}")
    return found


def _spread(histogram: Histogram) -> str:
    if not histogram.count:
        return "none"
    return ", ".join(f"{name} {ms:,.1f} ms" for name, ms in histogram.summary().items())


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.items()) or "none"
