{{- /* Each selects only this chart's pods, so servers of your own in the namespace are left alone. */}}

{{- /* A selector. Takes the names that our pods have in their labels. */}}
{{- define "ddz.podsNamed" -}}
{{- $prefix := include "ddz.prefix" (first .) -}}
podSelector:
  matchLabels: {app.kubernetes.io/part-of: {{ $prefix }}ddz}
  matchExpressions:
    - key: app.kubernetes.io/name
      operator: In
      values: [{{ range rest . }}{{ $prefix }}{{ . }}, {{ end }}]
{{- end }}

{{- define "ddz.policy" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "ddz.metadata" . | nindent 2 }}
spec:
  policyTypes: [Ingress]
{{- end }}

{{- $policies := .Values.networkPolicies }}
{{- if or $policies.enabled .Values.proxy.namespace }}
{{ include "ddz.policy" (list . "players") }}
  podSelector:
    matchLabels:
      {{- include "ddz.serviceSelector" (list . "gateway") | nindent 6 }}
  ingress:
    - ports: [{port: http}]
      {{- with .Values.proxy.namespace }}
      from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote . }}}
          podSelector:
            matchLabels: {{ toJson $.Values.proxy.podLabels }}
        - {{- include "ddz.podsNamed" (list $ "ddz-loadtest") | nindent 10 }}
      {{- end }}
    {{- if not $policies.enabled }}
    - ports: [{port: ops}]
    {{- end }}
{{- end }}

{{- if $policies.enabled }}
---
{{ include "ddz.policy" (list . "nothing-by-default") }}
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: {{ include "ddz.prefix" . }}ddz}
---
{{ include "ddz.policy" (list . "metrics") }}
  {{- include "ddz.podsNamed" (list . "ddz") | nindent 2 }}
  ingress:
    - ports: [{port: ops}]
      from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote $policies.monitoringNamespace }}}
---
{{ include "ddz.policy" (list . "redis") }}
  {{- include "ddz.podsNamed" (list . "redis" "sentinel" "redis-cluster") | nindent 2 }}
  ingress:
    - ports: [{port: 6379}, {port: 26379}]
      from:
        - {{- include "ddz.podsNamed" (list . "ddz" "ddz-backup" "ddz-migrate") | nindent 10 }}
    # A Cluster's nodes also talk on a port that asks for no password.
    - ports: [{port: 6379}, {port: 16379}, {port: 26379}]
      from:
        - {{- include "ddz.podsNamed" (list . "redis" "sentinel" "redis-cluster") | nindent 10 }}
---
{{ include "ddz.policy" (list . "rabbitmq") }}
  {{- include "ddz.podsNamed" (list . "rabbitmq") | nindent 2 }}
  ingress:
    - ports: [{port: 5672}]
      from:
        - {{- include "ddz.podsNamed" (list . "ddz") | nindent 10 }}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote $policies.kedaNamespace }}}
    - from:
        - {{- include "ddz.podsNamed" (list . "rabbitmq") | nindent 10 }}
---
{{ include "ddz.policy" (list . "postgres") }}
  {{- include "ddz.podsNamed" (list . "postgres") | nindent 2 }}
  ingress:
    - ports: [{port: 5432}]
      from:
        # Any service's pod, since `ddz admin` may be run in it.
        - {{- include "ddz.podsNamed" (list . "ddz" "ddz-backup" "ddz-migrate") | nindent 10 }}
{{- end }}
