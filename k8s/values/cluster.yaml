# As ha.yaml, but with live tables sharded over a Redis Cluster.
redis: {layout: cluster, storage: 8Gi}
rabbitmq: {layout: cluster}
