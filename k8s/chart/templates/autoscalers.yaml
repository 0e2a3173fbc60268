{{- $prefix := include "ddz.prefix" . }}
{{- $settings := include "ddz.settings" . | fromJson }}
{{- range $name, $service := .Values.services }}
{{- $scaler := $service.autoscaler | default (dict "by" "none") }}
{{- if eq $scaler.by "cpu" }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "ddz.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $prefix }}{{ $name }}}
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ $scaler.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: {{ quote $scaler.cpu }}}
  {{- with $scaler.behavior }}
  behavior: {{ toJson . }}
  {{- end }}
{{- else if eq $scaler.by "queue" }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "ddz.metadata" (list $ "rabbitmq") | nindent 2 }}
spec:
  secretTargetRef:
    - {parameter: host, name: {{ include "ddz.secretName" $ | quote }}, key: {{ include "ddz.kedaKey" $ }}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "ddz.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $prefix }}{{ $name }}}
  minReplicaCount: {{ $service.replicas }}
  maxReplicaCount: {{ $scaler.maxReplicas }}
  pollingInterval: 5
  {{- with $scaler.behavior }}
  advanced:
    horizontalPodAutoscalerConfig: {behavior: {{ toJson . }}}
  {{- end }}
  # The busiest shard's queue decides. KEDA counts only messages that no worker holds, and there are
  # none until all are behind.
  triggers:
    {{- range $shard := $settings.DDZ_TABLE_SHARDS | default 1 | int | until }}
    - type: rabbitmq
      authenticationRef: {name: {{ $prefix }}rabbitmq}
      metadata:
        protocol: amqp
        queueName: "{{ $settings.DDZ_NAMESPACE | default "ddz" }}.table{{ if $shard }}.{{ $shard }}{{ end }}"
        mode: QueueLength
        value: "2"
    {{- end }}
{{- end }}
{{- end }}
