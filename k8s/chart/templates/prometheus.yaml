{{- if .Values.prometheus.enabled }}
{{- $metadata := include "ddz.metadata" (list . "ddz") | fromYaml }}
{{- $_ := mergeOverwrite $metadata.labels .Values.prometheus.labels }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{ toJson $metadata }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: {{ include "ddz.prefix" . }}ddz}
  podMetricsEndpoints:
    - port: ops
      interval: 15s
      relabelings:
        - {targetLabel: job, replacement: ddz}
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: service
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{ toJson $metadata }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
