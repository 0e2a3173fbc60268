# As ha.yaml, but with live tables sharded over a Redis Cluster.
redis: {layout: cluster, storage: 8Gi}
rabbitmq: {layout: cluster}
# One on each node, so that most attempts to reconnect reach one that is alive.
services:
  gateway: {replicas: 3}
