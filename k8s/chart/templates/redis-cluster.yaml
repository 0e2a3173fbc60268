{{- if eq .Values.redis.layout "cluster" }}
{{- $prefix := include "ddz.prefix" . }}
{{- $all := printf "app.kubernetes.io/name: %sredis-cluster" $prefix }}
{{- $scripts := "files/redis/{start-cluster-node.sh,should-take-over.awk}" }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list . "redis-cluster") | nindent 2 }}
data:
  {{- (.Files.Glob $scripts).AsConfig | nindent 2 }}
---
# Where ddz first asks which node holds a slot.
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "redis-cluster") | nindent 2 }}
spec:
  selector:
    {{ $all }}
  ports: [{name: redis, port: 6379}]
---
# The names by which nodes find each other, which they need before they are ready.
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "redis-nodes") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{ $all }}
  ports: [{name: redis, port: 6379}]
---
# One of all nine, because a failover needs two of the three primaries.
{{ include "ddz.disruptionBudget" (list . "redis-cluster" $all) }}

{{- /* A StatefulSet for each group, so that a primary and its own replicas are on different nodes. */}}
{{- range list "a" "b" "c" }}
{{- $group := printf "%s\nddz/group: %s" $all . }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "ddz.metadata" (list $ (print "redis-" .)) | nindent 2 }}
spec:
  {{- include "ddz.threeCopies" $ | nindent 2 }}
  serviceName: {{ $prefix }}redis-nodes
  selector:
    matchLabels:
      {{- $group | nindent 6 }}
  {{- include "ddz.volumeClaim" (list $ $.Values.redis.storage) | nindent 2 }}
  template:
    metadata:
      labels:
        {{- $group | nindent 8 }}
        app.kubernetes.io/part-of: {{ $prefix }}ddz
      annotations:
        {{- include "ddz.serverStamps" (list $ $scripts "REDIS_PASSWORD") | nindent 8 }}
    spec:
      {{- include "ddz.podSpec" (list $ 999 true) | nindent 6 }}
      {{- include "ddz.spread" (list $ $group) | nindent 6 }}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    {{ $all }}
      containers:
        - {{- include "ddz.redisContainer" $ | nindent 10 }}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: MACHINE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          args: [sh, /scripts/start-cluster-node.sh]
          resources: {{ toJson $.Values.redis.resources }}
          readinessProbe:
            exec: {command: [sh, /scripts/start-cluster-node.sh, is-ready]}
            periodSeconds: 3
            timeoutSeconds: 5
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /scripts}
      volumes:
        - {name: scripts, configMap: {name: {{ $prefix }}redis-cluster}}
{{- end }}
{{- end }}
