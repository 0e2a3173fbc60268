{{/* "true" unless `lookup` is blind, as it is under `helm template` and Argo CD. */}}
{{- define "ddz.seesCluster" -}}
{{ if lookup "v1" "Service" .Release.Namespace "" }}true{{ end }}
{{- end }}

{{- define "ddz.secretName" -}}
{{ .Values.existingSecret | default (print (include "ddz.prefix" .) "ddz-secrets") }}
{{- end }}

{{/*
The Secret's values as JSON: those that are stored and, unless it is the operator's own, new ones for
the keys that it lacks. They are worked out once, so that every template sees the same passwords.
*/}}
{{- define "ddz.secret" -}}
{{- if not (hasKey . "secret") }}
  {{- $secret := dict }}
  {{- range $key, $value := (lookup "v1" "Secret" .Release.Namespace (include "ddz.secretName" .)).data }}
    {{- $_ := set $secret $key (b64dec $value) }}
  {{- end }}
  {{- if not .Values.existingSecret }}
    {{- include "ddz.addMissingKeys" (list . $secret) }}
  {{- end }}
  {{- $_ := set . "secret" $secret }}
{{- end }}
{{- toJson .secret }}
{{- end }}

{{- define "ddz.addMissingKeys" -}}
{{- $ := first . }}
{{- $secret := last . }}
{{- $prefix := include "ddz.prefix" $ }}
{{- range list "REDIS_PASSWORD" "RABBITMQ_PASSWORD" "RABBITMQ_COOKIE" "POSTGRES_PASSWORD" "DDZ_LOADTEST_KEY" }}
  {{- $_ := merge $secret (dict . (randAlphaNum 32)) }}
{{- end }}

{{- $login := $secret.REDIS_PASSWORD }}
{{- $redis := get (dict
  "single" (printf "redis://:%s@%sredis:6379/0" $login $prefix)
  "sentinel" (printf "redis+sentinel://:%s@%[2]ssentinel-0:26379,%[2]ssentinel-1:26379,%[2]ssentinel-2:26379/ddz" $login $prefix)
  "cluster" (printf "redis://:%s@%sredis-cluster:6379" $login $prefix)
) $.Values.redis.layout }}

{{- /* With the namespace, because KEDA connects from another. */}}
{{- $broker := printf "amqp://ddz:%s@%srabbitmq" $secret.RABBITMQ_PASSWORD $prefix }}
{{- $rest := printf ".%s:5672/" $.Release.Namespace }}
{{- $amqp := print $broker $rest }}
{{- if eq $.Values.rabbitmq.layout "cluster" }}
  {{- $_ := merge $secret (dict "KEDA_AMQP_URL" $amqp) }}
  {{- $amqp = printf "%[1]s-0%[2]s,%[1]s-1%[2]s,%[1]s-2%[2]s" $broker $rest }}
{{- end }}
{{- $_ := merge $secret (dict "DDZ_REDIS_URL" $redis "DDZ_AMQP_URL" $amqp) }}

{{- if eq $.Values.postgres.layout "single" }}
  {{- $url := printf "postgresql://ddz:%s@%spostgres:5432/ddz" $secret.POSTGRES_PASSWORD $prefix }}
  {{- $_ := merge $secret (dict "DDZ_DATABASE_URL" $url) }}
{{- end }}
{{- end }}

{{/* Takes the keys that a pod reads, and changes when they do, which restarts the pod. */}}
{{- define "ddz.secretStamp" -}}
{{- $ := first . }}
{{- $read := list }}
{{- if include "ddz.seesCluster" $ }}
  {{- $secret := include "ddz.secret" $ | fromJson }}
  {{- range rest . }}
    {{- $read = append $read (get $secret .) }}
  {{- end }}
  {{- /* Salted, so that somebody who may read pods cannot test guesses at a chosen password. */}}
  {{- with $.Values.existingSecret }}
    {{- $read = append $read (dig "metadata" "uid" "" (lookup "v1" "Secret" $.Release.Namespace .)) }}
  {{- end }}
{{- end }}
{{- toJson $read | sha256sum | trunc 16 }}
{{- end }}

{{/* Takes a variable's name, and the Secret's key that fills it. */}}
{{- define "ddz.secretVariable" -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: {name: {{ include "ddz.secretName" (first .) | quote }}, key: {{ last . }}}
{{- end }}

{{/* KEDA takes one URL, and DDZ_AMQP_URL may be several. */}}
{{- define "ddz.kedaKey" -}}
{{- if or (include "ddz.seesCluster" .) (not .Values.existingSecret) }}
  {{- hasKey (include "ddz.secret" . | fromJson) "KEDA_AMQP_URL" | ternary "KEDA_AMQP_URL" "DDZ_AMQP_URL" }}
{{- else }}
  {{- eq .Values.rabbitmq.layout "single" | ternary "DDZ_AMQP_URL" "KEDA_AMQP_URL" }}
{{- end }}
{{- end }}
