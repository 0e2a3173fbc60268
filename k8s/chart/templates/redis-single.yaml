{{- if eq .Values.redis.layout "single" }}
{{- $prefix := include "ddz.prefix" . }}
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "redis") | nindent 2 }}
spec:
  selector: {app.kubernetes.io/name: {{ $prefix }}redis}
  ports: [{name: redis, port: 6379}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "ddz.metadata" (list . "redis") | nindent 2 }}
spec:
  serviceName: {{ $prefix }}redis
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $prefix }}redis}
  {{- include "ddz.volumeClaim" (list . .Values.redis.storage) | nindent 2 }}
  template:
    metadata:
      labels:
        {{- include "ddz.labels" (list . "redis") | nindent 8 }}
      annotations:
        ddz/secrets: {{ include "ddz.secretStamp" (list . "REDIS_PASSWORD") | quote }}
    spec:
      {{- include "ddz.podSpec" (list . 999 true) | nindent 6 }}
      containers:
        - {{- include "ddz.redisContainer" . | nindent 10 }}
          args: [
            redis-server, --requirepass, $(REDISCLI_AUTH),
            --appendonly, "yes", --appendfsync, always, --auto-aof-rewrite-min-size, 256mb, --save, "",
            --maxmemory, $(MAX_MEMORY), --maxmemory-policy, noeviction]
          resources: {{ toJson .Values.redis.resources }}
          readinessProbe:
            exec: {command: [sh, -c, redis-cli ping | grep -q PONG]}
            periodSeconds: 2
            timeoutSeconds: 5
          volumeMounts:
            - {name: data, mountPath: /data}
{{- end }}
