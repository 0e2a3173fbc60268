"""Prometheus metrics, listed in docs/monitoring.md. None has a label per player or table."""

from importlib.metadata import version

from prometheus_client import Counter, Gauge, Histogram, Info

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

Info("ddz_build", "The release that this process runs").info({"version": version("ddz")})
READY = Gauge("ddz_ready", "Whether this process can work")
LOOP_LAG = Histogram("ddz_loop_lag_seconds", "How late the event loop runs", buckets=_SECONDS)
GC_PAUSE = Histogram("ddz_gc_pause_seconds", "Garbage collections", buckets=_SECONDS)
RETRIES = Counter("ddz_retries", "Steps tried again because Redis or RabbitMQ was away")
DEAD_LETTERS = Counter("ddz_dead_letters", "Items set aside because they could not be handled")
DEAD_LETTERS_QUEUED = Gauge("ddz_dead_letters_queued", "Messages in the dead-letters queue")
DROPPED_DELIVERIES = Counter("ddz_dropped_deliveries", "Messages for gateways that were not sent")
QUEUES_REMADE = Counter("ddz_queues_remade", "Work queues made again for confirming nothing")
OTHER_VERSIONS = Counter("ddz_other_versions", "Messages dropped as being of an unknown version")
REDIS_ROLLBACKS = Counter("ddz_redis_rollbacks", "Times that Redis was found to have lost writes")
DATABASE_FAILURES = Counter("ddz_database_failures", "Calls to the database that failed")
BATCH_SIZE = Histogram(
    "ddz_batch_size", "Commands handled together", buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256)
)

SOCKETS = Gauge("ddz_sockets", "Open WebSockets")
SOCKET_LIMIT = Gauge("ddz_socket_limit", "The most WebSockets that this gateway takes")
WATCHERS = Gauge("ddz_watchers", "WebSockets that watch a table")
REFUSED_REQUESTS = Counter("ddz_refused_requests", "Requests past DDZ_REQUESTS_PER_SECOND")
UNLISTED_PROXY_REQUESTS = Counter(
    "ddz_unlisted_proxy_requests", "Requests with X-Forwarded-For from outside DDZ_TRUSTED_PROXIES"
)
RESENDS = Counter("ddz_resends", "Commands that a gateway published again")
MOVE_LATENCY = Histogram(
    "ddz_move_seconds", "From a table request to its stored outcome, sampled", buckets=_SECONDS
)
MOVE_STAGE = Histogram(
    "ddz_move_stage_seconds", "The parts of that time, sampled", ["stage"], buckets=_SECONDS
)
for _stage in ("batch", "broker", "worker", "redis", "return"):
    MOVE_STAGE.labels(_stage)

MOVES = Counter("ddz_moves", "Bids, plays and passes committed")
CONFLICTS = Counter("ddz_conflicts", "Commits redone because a table had changed meanwhile")

PLAYERS_WAITING = Gauge("ddz_players_waiting", "Players in a room's queue", ["room"])
LIVE_TABLES = Gauge("ddz_live_tables", "Games under way")
OUTAGE = Gauge("ddz_outage", "Whether commands are failing to get through")
SHARD_TABLES = Gauge("ddz_shard_tables", "Games under way on a shard", ["shard"])
SHARD_OUTAGE = Gauge("ddz_shard_outage", "Whether a shard's games are waiting", ["shard"])
SEATING_PAUSED = Gauge("ddz_seating_paused", "Whether new tables wait for the workers")
AILING_GATEWAYS = Gauge("ddz_ailing_gateways", "Gateways with a lease that lack a server")
CLOCK_OFFSET = Gauge("ddz_redis_clock_offset_seconds", "How far Redis's clock has stepped back")
REDIS_REPLICAS = Gauge("ddz_redis_replicas", "Replicas that are in step with the primary")
REDIS_REPLICAS_NEEDED = Gauge("ddz_redis_replicas_needed", "Replicas that each write waits for")
REDIS_MEMORY = Gauge("ddz_redis_memory_bytes", "Memory that Redis uses")
REDIS_MEMORY_LIMIT = Gauge("ddz_redis_memory_limit_bytes", "Redis's maxmemory; 0 for none")
UNARCHIVED_GAMES = Gauge("ddz_unarchived_games", "Finished games that wait for the database")
UNARCHIVED_LIMIT = Gauge("ddz_unarchived_limit", "How many may wait; 0 where there is no database")
UNARCHIVED_AGE = Gauge("ddz_unarchived_age_seconds", "How long the oldest of them has waited")
GUESTS_DELETED = Counter("ddz_guests_deleted", "Guests deleted for staying away")
TIMER_LATENESS = Histogram(
    "ddz_timer_lateness_seconds", "How long the oldest of a claim was due", buckets=_SECONDS
)

ARCHIVED_GAMES = Counter("ddz_archived_games", "Games stored in the database")
DATABASE_SIZE = Gauge("ddz_database_bytes", "What the database takes on disk")
DATABASE_DISK_USED = Gauge("ddz_database_disk_used_ratio", "Of the disk that SQLite's file is on")
