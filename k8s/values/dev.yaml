# Everything bundled, for a laptop's cluster: few copies, and hardly any CPU set aside.
services:
  gateway:
    resources: &little {requests: {cpu: 50m}}
  matchmaking: {replicas: 1}
  table: {replicas: 1, resources: *little}
  timer: {replicas: 1}
  bot: {replicas: 1, resources: *little}
  archive: {replicas: 1}
redis: {resources: *little}
rabbitmq: {resources: *little}
postgres: {resources: *little}
networkPolicies: {enabled: false}
