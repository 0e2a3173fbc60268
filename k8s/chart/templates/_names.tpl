{{/* A helper that needs more than the chart's context takes a list, with the context first. */}}

{{- define "ddz.prefix" -}}
{{ with .Values.namePrefix }}{{ . }}-{{ end }}
{{- end }}

{{/* Takes the object's name without the prefix. */}}
{{- define "ddz.metadata" -}}
{{- $ := first . -}}
name: {{ include "ddz.prefix" $ }}{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  app.kubernetes.io/part-of: {{ include "ddz.prefix" $ }}ddz
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end }}

{{/* The labels of a server's or a job's pods. With the prefix, no selector finds another ddz's. */}}
{{- define "ddz.labels" -}}
{{- $prefix := include "ddz.prefix" (first .) -}}
app.kubernetes.io/name: {{ $prefix }}{{ last . }}
app.kubernetes.io/part-of: {{ $prefix }}ddz
{{- end }}

{{- define "ddz.serviceSelector" -}}
app.kubernetes.io/name: {{ include "ddz.prefix" (first .) }}ddz
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* Annotations with which neither Helm nor Argo CD ever deletes an object. */}}
{{- define "ddz.keep" -}}
helm.sh/resource-policy: keep
argocd.argoproj.io/sync-options: Prune=false,Delete=false
{{- end }}

{{/* The settings as JSON, all of them text. */}}
{{- define "ddz.settings" -}}
{{- $settings := dict "DDZ_LOG_LEVEL" "info" "DDZ_KEEP_BACKUPS" "7" }}
{{- if has .Values.redis.layout (list "sentinel" "cluster") }}
  {{- $_ := set $settings "DDZ_REDIS_REPLICAS" "1" }}
{{- end }}
{{- if eq .Values.redis.layout "cluster" }}
  {{- $_ := set $settings "DDZ_TABLE_SHARDS" "3" }}
{{- end }}
{{- if and .Values.host (not (contains "*" .Values.host)) }}
  {{- $_ := set $settings "DDZ_PUBLIC_URL" (print "https://" .Values.host) }}
{{- end }}
{{- range $name, $value := .Values.settings }}
  {{- /* toString would write a million as 1e+06. */}}
  {{- $text := kindIs "string" $value | ternary $value (toJson $value) | trim }}
  {{- if and $text (not (kindIs "invalid" $value)) }}
    {{- $_ := set $settings $name $text }}
  {{- end }}
{{- end }}
{{- toJson $settings }}
{{- end }}
