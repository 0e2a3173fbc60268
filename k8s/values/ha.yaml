# Everything bundled, to outlive any one of three or more nodes.
redis: {layout: sentinel, storage: 8Gi}
rabbitmq: {layout: cluster}
# One on each node, so that most attempts to reconnect reach one that is alive.
services:
  gateway: {replicas: 3}
