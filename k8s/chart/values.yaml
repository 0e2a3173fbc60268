# With these defaults, ddz runs two copies of each service, and one each of the console, Redis,
# RabbitMQ and PostgreSQL. k8s/values has other layouts, and docs/operations.md explains each task.

image:
  repository: ddz
  # The chart's own version, if empty. Quote a tag such as "1.10".
  tag: ""
  # Such as sha256:…, in place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Any DDZ_… of docs/settings.md but the secret ones, and OpenTelemetry's OTEL_….
# A change restarts the services.
settings: {}
# The text of a rooms file, as from --set-file rooms=rooms.toml. Empty gives the built-in rooms.
rooms: ""
# The text of a list of words that no name may hold, of up to 1 MB.
forbiddenWords: ""

# The name of a Secret of your own; docs/operations.md lists its keys. If this is empty, the chart
# makes ddz-secrets once. `helm template` and Argo CD cannot see the cluster, so they need this.
existingSecret: ""
# Where Helm cannot see the cluster, change this text to restart the services on a changed Secret.
secretVersion: ""
# The name of a Secret whose ca.crt is trusted, for rediss:// and amqps:// servers.
privateCaSecret: ""

# `autoscaler.by` is none or cpu, which needs the metrics server. For table workers it may also be
# queue, which needs KEDA. `replicas` is then the fewest. A process uses one core at most.
services:
  gateway:
    replicas: 2
    # What one copy needs for 5,000 tables.
    resources:
      requests: {cpu: 500m, memory: 256Mi}
      limits: {memory: 512Mi}
    autoscaler:
      by: none
      maxReplicas: 16
      # Lower than for workers: sockets stay where they are, so a new gateway relieves none at once.
      cpu: 500m
      # Each one that goes makes its players reconnect.
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 900
          policies: [{type: Pods, value: 1, periodSeconds: 300}]
  matchmaking:
    replicas: 2
    resources:
      requests: {cpu: 50m, memory: 96Mi}
      limits: {memory: 256Mi}
  table:
    replicas: 2
    # What one copy needs for 5,000 tables.
    resources:
      requests: {cpu: 300m, memory: 96Mi}
      limits: {memory: 256Mi}
    autoscaler: {by: none, maxReplicas: 8, cpu: 600m, behavior: {}}
  timer:
    replicas: 2
    resources:
      requests: {cpu: 50m, memory: 96Mi}
      limits: {memory: 256Mi}
  bot:
    replicas: 2
    # What one copy needs for 200 moves a second.
    resources:
      requests: {cpu: 100m, memory: 192Mi}
      limits: {memory: 512Mi}
    autoscaler: {by: none, maxReplicas: 16, cpu: 600m, behavior: {}}
  # It needs DDZ_DATABASE_URL. Where Helm sees that the Secret has none, it runs no copy.
  archive:
    replicas: 2
    resources:
      requests: {cpu: 50m, memory: 128Mi}
      limits: {memory: 384Mi}
  # For staff. It has a Service of its own, and no route or Ingress leads to it.
  console:
    replicas: 1
    resources:
      requests: {cpu: 50m, memory: 128Mi}
      limits: {memory: 512Mi}

# Stops a service's old pods all at once. Leaving 0.2.0 needs that, and Helm then does it by itself.
# Set it for that one upgrade where Helm cannot see the cluster.
stopOldPodsFirst: false

# A server's layout and the size of its volumes are fixed once it is installed. With the layout
# `external`, the Secret names a server of your own.
redis:
  # single; sentinel, for a primary, two replicas and three Sentinels; cluster, for three primaries
  # with two replicas each; or external.
  layout: single
  image: redis:8.12
  storage: 4Gi
  # Half the limit below, because Redis forks to rewrite its log.
  maxMemory: 1gb
  resources:
    # All that it may hold, so that a node short of memory evicts other pods first.
    requests: {cpu: 300m, memory: 1280Mi}
    limits: {memory: 2Gi}
rabbitmq:
  # single; cluster, for three nodes; or external.
  layout: single
  image: rabbitmq:4.4
  storage: 2Gi
  resources:
    requests: {cpu: 150m, memory: 256Mi}
    limits: {memory: 1Gi}
postgres:
  # single or external. Play goes on while it is away.
  layout: single
  image: postgres:18.6
  storage: 20Gi
  resources:
    requests: {cpu: 100m, memory: 384Mi}
    limits: {memory: 1Gi}
# With 3, a server's pod waits rather than share a node with another copy of that server.
leastNodes: 1
# For every volume. Empty means the cluster's default.
storageClass: ""

# A volume for the daily backups, and for the one that a migration takes first.
# settings.DDZ_KEEP_BACKUPS says how many daily ones are kept.
backups:
  # With false there is no volume, and a migration's backup goes with its pod.
  enabled: true
  # In UTC.
  schedule: 17 3 * * *
  storage: 20Gi
  # Of the pods that back up and migrate.
  resources:
    requests: {cpu: 50m, memory: 192Mi}
    limits: {memory: 1Gi}

# The name that players type, such as ddz.example.com. A route or an Ingress needs it.
host: ""
# The Secret with its certificate, for a Gateway that the chart makes, or for the Ingress.
tlsSecret: ddz-tls
# Gateway API. Give either parentRefs or gatewayClass.
route:
  enabled: false
  # A Gateway that exists, such as [{name: public, namespace: edge, sectionName: https}].
  parentRefs: []
  # The chart makes a Gateway of this class, with TLS and a redirect from HTTP.
  gatewayClass: ""
  # Set 0s, which is no limit, if your Gateway cuts WebSockets short. GKE refuses any value.
  socketTimeout: ""
ingress:
  enabled: false
  className: ""
  annotations: {}
# Where your proxy's pods run. If you name it, no other pod may connect to the gateways, and so none
# can claim a player's address from a network that is in settings.DDZ_TRUSTED_PROXIES.
proxy:
  namespace: ""
  podLabels: {}

# They let into each pod only what it serves, and leave outgoing traffic alone.
networkPolicies:
  enabled: true
  # The namespaces that may read metrics, and the broker's queue lengths.
  monitoringNamespace: monitoring
  kedaNamespace: keda

# A PodMonitor and the alerts, for the Prometheus operator.
prometheus:
  enabled: false
  # Those by which your Prometheus selects them.
  labels: {}

# Goes before the name of every object, with a hyphen. It is fixed once installed.
namePrefix: ""
# For every pod.
nodeSelector: {}
tolerations: []
# For the services' pods.
podAnnotations: {}
extraEnv: []
