{{/* A StatefulSet's volume, which Kubernetes keeps when the StatefulSet goes. Takes its size. */}}
{{- define "ddz.volumeClaim" -}}
volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      {{- with (first .).Values.storageClass }}
      storageClassName: {{ quote . }}
      {{- end }}
      resources:
        requests: {storage: {{ last . }}}
{{- end }}

{{- define "ddz.threeCopies" -}}
replicas: 3
# After they have all stopped, any of them may be the one that must start first.
podManagementPolicy: Parallel
# Time for one that is back to catch up, before a rollout takes the next away.
minReadySeconds: 10
{{- end }}

{{/* Puts a server's copies on different nodes, and in different zones if it can. Takes their labels. */}}
{{- define "ddz.spread" -}}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: DoNotSchedule
    minDomains: {{ (first .).Values.leastNodes }}
    # Or a node that takes no pods, such as the control plane's, would count as the emptiest.
    nodeTaintsPolicy: Honor
    labelSelector:
      matchLabels:
        {{- last . | nindent 8 }}
  - maxSkew: 1
    topologyKey: topology.kubernetes.io/zone
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels:
        {{- last . | nindent 8 }}
{{- end }}

{{/* The start of a container that runs Redis's image. It ends inside the list `env`. */}}
{{- define "ddz.redisContainer" -}}
name: redis
image: {{ quote .Values.redis.image }}
{{ include "ddz.containerSecurity" . }}
env:
  {{- include "ddz.secretVariable" (list . "REDISCLI_AUTH" "REDIS_PASSWORD") | nindent 2 }}
  - {name: PREFIX, value: {{ include "ddz.prefix" . | quote }}}
  - {name: MAX_MEMORY, value: {{ quote .Values.redis.maxMemory }}}
{{- end }}

{{/* Annotations that restart a server. Takes a pattern for its files, and then the keys that it reads. */}}
{{- define "ddz.serverStamps" -}}
{{- $ := first . -}}
ddz/files: {{ ($.Files.Glob (index . 1)).AsConfig | sha256sum | trunc 16 | quote }}
ddz/secrets: {{ include "ddz.secretStamp" (prepend (slice . 2) $) | quote }}
{{- end }}
