{{- if eq .Values.redis.layout "sentinel" }}
{{- $prefix := include "ddz.prefix" . }}
{{- $scripts := "files/redis/start-{redis,sentinel}.sh" }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list . "redis") | nindent 2 }}
data:
  {{- (.Files.Glob $scripts).AsConfig | nindent 2 }}

{{- range $name, $port := dict "redis" 6379 "sentinel" 26379 }}
{{- $labels := include "ddz.labels" (list $ $name) }}
{{- /*
A Service for each pod gives it an address that outlives it. Sentinels are told these addresses and
not names, because a Sentinel blocks while it looks a name up, and DNS may be what is lost.
*/}}
{{- range until 3 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list $ (print $name "-" .)) | nindent 2 }}
spec:
  selector: {statefulset.kubernetes.io/pod-name: {{ $prefix }}{{ $name }}-{{ . }}}
  publishNotReadyAddresses: true
  ports: [{name: {{ $name }}, port: {{ $port }}}]
{{- end }}
---
{{ include "ddz.disruptionBudget" (list $ $name $labels) }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "ddz.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- include "ddz.threeCopies" $ | nindent 2 }}
  serviceName: {{ $prefix }}{{ $name }}
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $prefix }}{{ $name }}}
  {{- include "ddz.volumeClaim" (list $ (eq $name "redis" | ternary $.Values.redis.storage "1Gi")) | nindent 2 }}
  template:
    metadata:
      labels:
        {{- $labels | nindent 8 }}
      annotations:
        {{- include "ddz.serverStamps" (list $ $scripts "REDIS_PASSWORD") | nindent 8 }}
    spec:
      {{- include "ddz.podSpec" (list $ 999 true) | nindent 6 }}
      {{- include "ddz.spread" (list $ $labels) | nindent 6 }}
      containers:
        - {{- include "ddz.redisContainer" $ | nindent 10 }}
          args: [sh, /scripts/start-{{ $name }}.sh]
          {{- if eq $name "redis" }}
          resources: {{ toJson $.Values.redis.resources }}
          readinessProbe:
            exec:
              command:
                - sh
                - -c
                - >-
                  redis-cli ping | grep -q PONG &&
                  redis-cli info replication | grep -qE 'role:master|master_link_status:up'
            periodSeconds: 3
            timeoutSeconds: 5
          {{- else }}
          resources:
            requests: {cpu: 50m, memory: 32Mi}
            limits: {memory: 128Mi}
          readinessProbe:
            tcpSocket: {port: 26379}
            periodSeconds: 3
          {{- end }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /scripts}
      volumes:
        - {name: scripts, configMap: {name: {{ $prefix }}redis}}
{{- end }}
{{- end }}
