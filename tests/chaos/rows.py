"""Every fault of `make chaos`, with the times that it must keep, by the scene that it needs."""

from dataclasses import dataclass

from ddz_store.tags import HOME_TAG, shard_tag, slot_of
from tests.chaos import cluster_faults, failovers, faults, layouts, link_faults
from tests.chaos.link_faults import RESET, SILENT

TURN = 6
WORKERS = ("table", "timer", "matchmaking", "bot")
AT_PLAY = {
    "think_seconds": 0.4,
    "bid_seconds": TURN,
    "play_seconds": TURN,
    "deal_seconds": 0,
    "bot_delay_seconds": 0.3,
    "rounds": 9,
}
# Every table has two bots, and their turns are short enough to wait out.
WITH_BOTS = {
    "think_seconds": 0,
    "bid_seconds": 1,
    "play_seconds": 1,
    "deal_seconds": 0,
    "bot_delay_seconds": 0.3,
}


@dataclass
class Row:
    name: str
    fault: object
    # The longest pause and lateness allowed, in seconds; after an outage, from its end.
    pause: float = 5
    lateness: float = float("inf")


@dataclass
class Run:
    servers: object
    # Rows by kind of fault.
    kinds: dict
    options: dict
    # Of the tables; the rest are three attentive players.
    practising: float = 0.1
    sleeping: float = 0.1

    def crowd(self, tables):
        shares = {"practising": self.practising, "sleeping": self.sleeping}
        return {"tables": tables} | {kind: round(tables * share) for kind, share in shares.items()}


_PARTS = [("table workers", "table"), ("RabbitMQ", "rabbitmq"), ("Redis", "redis")]
_ON_ONE_OF_EACH = {
    "none": [Row("no fault", lambda scene: scene.every_table_moves(), 1, 2)],
    "a worker ends": [
        Row("SIGKILL one of each worker", faults.kill_one_of(WORKERS), 1, 2),
        Row("SIGTERM one of each worker", faults.terminate_one_of(WORKERS), 1, 2),
    ],
    "a worker hangs, or loses a link": [
        Row("SIGSTOP one of each worker for 20 s", faults.freeze_one_of(WORKERS, 20), 3, 3),
        *(
            Row(f"a worker's link to {name} goes silent", link_faults.worker_loses(part), 3, 4)
            for name, part in _PARTS[1:]
        ),
    ],
    "a gateway ends": [
        Row("SIGKILL one gateway", faults.kill_gateway),
        Row("SIGTERM one gateway", faults.terminate_one_of(["gateway"])),
    ],
    "a gateway loses a link": [
        Row(f"a gateway's link to {name} {how}", link_faults.gateway_loses(part, cut))
        for name, part in _PARTS[1:]
        for how, cut in [("goes silent", SILENT), ("is reset", RESET)]
    ],
    "no gateway": [
        Row("every gateway away for 16 s", link_faults.no_gateway(16)),
        Row("gateways start 15 s after the workers", link_faults.no_gateway(15, True)),
    ],
    "an outage": [
        Row("SIGKILL RabbitMQ, data lost", faults.away("rabbitmq", erase=True)),
        Row("SIGKILL Redis", faults.away("redis")),
        Row("SIGKILL everything", faults.kill_everything),
        *(
            Row(f"{name} away for over a turn and a lease", faults.away(part, TURN + 1))
            for name, part in _PARTS
        ),
        *(
            Row(f"{name} away until just before a deadline", faults.stalled(part, TURN - 0.5))
            for name, part in _PARTS
        ),
        Row("last move commits while RabbitMQ is away", faults.last_move_without_broker),
        Row("Redis is full", faults.redis_is_full),
        Row("RabbitMQ disk alarm for 12 s", faults.broker_disk_alarm(12)),
    ],
    "damaged data": [
        Row("bad message and corrupt table", faults.bad_message_and_corrupt_table, 1, 2),
        Row("damaged movements at the last move", faults.damaged_movements_at_last_move, 3, 2),
    ],
    "queues confirm nothing": [Row("queues lose their logs", faults.queues_lose_their_logs, 45)],
}
_ON_THREE_OF_EACH = {
    "a Redis node is lost, under Sentinels": [
        Row("Sentinels: SIGKILL a replica", failovers.replica_is_killed, 1, 2),
        Row("Sentinels: the primary runs ahead and dies", failovers.primary_runs_ahead_and_dies),
        Row("Sentinels: the primary is cut off", failovers.primary_is_cut_off),
    ],
    "a broker's node is lost": [
        Row("SIGKILL the node with a gateway's queue", link_faults.gateways_node_is_killed, 10),
        Row("SIGSTOP the node with a gateway's queue", link_faults.gateways_node_is_frozen, 10),
    ],
}
_BEHIND_AN_ADDRESS = {
    "a planned failover": [Row("FAILOVER behind an address", failovers.planned_failover)],
    "Redis's clock steps": [Row("the clock steps back an hour", failovers.clock_steps_back, 5, 5)],
}
_WITHOUT_WAITING = {
    "Redis loses writes": [Row("Redis returns with less", failovers.redis_returns_with_less)],
}
# The first three shards lie on different primaries, and this one furthest from home.
_AWAY_FROM_HOME = max(
    map(shard_tag, range(3)), key=lambda tag: abs(slot_of(tag) - slot_of(HOME_TAG))
)
_ON_A_CLUSTER = {
    "a Cluster's primary is killed": [
        Row(f"Cluster: SIGKILL {whose} primary", cluster_faults.primary_is_killed(tag))
        for whose, tag in [("a shard's", _AWAY_FROM_HOME), ("home's", HOME_TAG)]
    ],
    "a Cluster's slots move": [
        Row("Cluster: a shard and home move", cluster_faults.slots_move(shard_tag(1), HOME_TAG))
    ],
}
RUNS = [
    Run(layouts.one_of_each, _ON_ONE_OF_EACH, AT_PLAY),
    Run(layouts.three_of_each, _ON_THREE_OF_EACH, AT_PLAY),
    Run(layouts.redis_cluster, _ON_A_CLUSTER, AT_PLAY | {"table_shards": 3}),
    Run(layouts.behind_an_address, _BEHIND_AN_ADDRESS, AT_PLAY),
    Run(layouts.behind_an_address, _WITHOUT_WAITING, AT_PLAY | {"redis_replicas": 0, "rounds": 0}),
    Run(
        layouts.one_of_each,
        {"no bots": [Row("no bot service", faults.no_bots, 1, 2)]},
        WITH_BOTS,
        practising=1,
        sleeping=0,
    ),
]
