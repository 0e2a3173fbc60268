"""Prometheus metrics. None has a label per player or table."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("ddz_sockets", "Open WebSockets")
MOVES = Counter("ddz_moves", "Bids, plays and passes committed")
CONFLICTS = Counter("ddz_conflicts", "Commits redone because a table had changed meanwhile")
RESENDS = Counter("ddz_resends", "Commands that a gateway published again")
DEAD_LETTERS = Counter("ddz_dead_letters", "Items set aside because they could not be handled")
BATCH_SIZE = Histogram(
    "ddz_batch_size", "Commands handled together", buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256)
)
