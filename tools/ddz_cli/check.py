"""`ddz check`: audits a live Redis, and says what is wrong."""

from pathlib import Path

from ddz_cli.live import with_store
from ddz_runtime.audit import audit

_MAX_SHOWN = 100


def run_check(data_dir: Path) -> bool:
    """Whether all is well."""
    found = with_store(data_dir, audit)
    for problem in found.problems[:_MAX_SHOWN]:
        print(problem)
    verdict = f"problems found: {len(found.problems):,}" if found.problems else "all is well"
    print(
        f"players: {found.players:,}, live tables: {found.live_tables:,}, "
        f"chips issued: {found.chips_issued:,}; {verdict}"
    )
    return not found.problems
