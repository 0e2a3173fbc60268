"""Prometheus metrics. None has a label per player or table."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

LOOP_LAG = Histogram("ddz_loop_lag_seconds", "How late the event loop runs", buckets=_SECONDS)
GC_PAUSE = Histogram("ddz_gc_pause_seconds", "Garbage collections", buckets=_SECONDS)
SOCKETS = Gauge("ddz_sockets", "Open WebSockets")
MOVES = Counter("ddz_moves", "Bids, plays and passes committed")
CONFLICTS = Counter("ddz_conflicts", "Commits redone because a table had changed meanwhile")
RESENDS = Counter("ddz_resends", "Commands that a gateway published again")
DEAD_LETTERS = Counter("ddz_dead_letters", "Items set aside because they could not be handled")
BATCH_SIZE = Histogram(
    "ddz_batch_size", "Commands handled together", buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256)
)
