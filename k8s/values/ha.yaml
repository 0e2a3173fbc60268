# Everything bundled, to outlive any one of three or more nodes.
redis: {layout: sentinel, storage: 8Gi}
rabbitmq: {layout: cluster}
