"""`make bench`. docs/performance.md says what each benchmark measures."""

from argparse import ArgumentParser
from inspect import signature
from pkgutil import resolve_name

_BENCHMARKS = {
    "cpu": "benchmarks.cpu:flat_out",
    "spread": "benchmarks.cpu:spread_out",
    "quiet": "benchmarks.cpu:quiet",
    "tables": "benchmarks.cpu:many_tables",
    "idle": "benchmarks.idle:measure_idling",
    "engine": "benchmarks.engine:compare_with_rlcard",
    "wild": "benchmarks.wild:time_hints",
    "scaling": "benchmarks.scaling:scale_table_workers",
    "shards": "benchmarks.shards:scale_shards",
    "home": "benchmarks.shards:measure_home",
    "overload": "benchmarks.overload:overload",
    "bots": "benchmarks.bots:measure_bots",
    "replicas": "benchmarks.replicas:measure_waiting",
    "archive-intake": "benchmarks.archive:measure_intake",
    "archive-reads": "benchmarks.archive:measure_reads",
    "archive-cpu": "benchmarks.archive:measure_moves",
    "backup": "benchmarks.backups:measure_full_size",
    "backup-tenth": "benchmarks.backups:measure_a_tenth",
    "ratings": "benchmarks.ratings:rank_known_players",
    "accounts": "benchmarks.accounts:measure_memory",
    "watchers": "benchmarks.watchers:compare_audiences",
    "internals": "benchmarks.internals:compare_with_public_ways",
    "traces": "benchmarks.traces:measure_tracing",
    "console": "benchmarks.console:measure_screens",
    "tournament": "benchmarks.tournament:compare_sizes",
    "flood": "benchmarks.flood:flood",
}
_BY_DEFAULT = ["cpu", "spread", "quiet", "idle", "engine"]

if __name__ == "__main__":
    parser = ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("names", nargs="*", default=_BY_DEFAULT, help=", ".join(_BENCHMARKS))
    parser.add_argument("--rounds", type=int, help="for the benchmarks that repeat themselves")
    given = parser.parse_args()
    if not set(given.names) <= set(_BENCHMARKS):
        parser.error(f"choose from: {', '.join(_BENCHMARKS)}")
    for name in given.names:
        benchmark = resolve_name(_BENCHMARKS[name])
        repeats = given.rounds and "rounds" in signature(benchmark).parameters
        benchmark(rounds=given.rounds) if repeats else benchmark()
