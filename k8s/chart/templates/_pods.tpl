{{/* What every pod's spec has. Takes the user's id, and whether the pod has a volume to write to. */}}
{{- define "ddz.podSpec" -}}
{{- $ := first . -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ index . 1 }}
  runAsGroup: {{ index . 1 }}
  {{- if last . }}
  fsGroup: {{ index . 1 }}
  fsGroupChangePolicy: OnRootMismatch
  {{- end }}
  seccompProfile: {type: RuntimeDefault}
{{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" }}
{{- with get $.Values $key }}
{{ $key }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- end }}

{{- define "ddz.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* The start of a container that runs ddz's image. */}}
{{- define "ddz.container" -}}
{{- $image := .Values.image }}
{{- $tag := kindIs "string" $image.tag | ternary $image.tag (toJson $image.tag) | default .Chart.AppVersion -}}
name: ddz
image: {{ print $image.repository (empty $image.digest | ternary (print ":" $tag) (print "@" $image.digest)) | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
{{ include "ddz.containerSecurity" . }}
{{- end }}

{{/* A container's settings and secrets. It ends inside the list `env`, so that more can follow. */}}
{{- define "ddz.environment" -}}
envFrom:
  - configMapRef: {name: {{ include "ddz.prefix" . }}ddz-settings}
env:
  {{- range list "DDZ_REDIS_URL" "DDZ_AMQP_URL" }}
  {{- include "ddz.secretVariable" (list $ . .) | nindent 2 }}
  {{- end }}
  {{- /* Table workers and timers never reach the database, but must know that games wait for it. */}}
  {{- range list "DDZ_DATABASE_URL" "DDZ_LOADTEST_KEY" "DDZ_CONSOLE_SETUP_KEY" }}
  - name: {{ . }}
    valueFrom:
      secretKeyRef: {name: {{ include "ddz.secretName" $ | quote }}, key: {{ . }}, optional: true}
  {{- end }}
  {{- if .Values.privateCaSecret }}
  {{- /* OpenSSL reads this, so no URL needs an option. The system's folder is still trusted. */}}
  - {name: SSL_CERT_FILE, value: /etc/ddz-ca/ca.crt}
  {{- end }}
  {{- range .Values.extraEnv }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "ddz.caMount" -}}
{{ if .Values.privateCaSecret }}- {name: ca, mountPath: /etc/ddz-ca, readOnly: true}{{ end }}
{{- end }}

{{- define "ddz.caVolume" -}}
{{- with .Values.privateCaSecret -}}
- name: ca
  secret: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
{{- end }}
{{- end }}

{{/* The pod of a Job that works in the backups' volume. Takes its label, and its command. */}}
{{- define "ddz.jobPod" -}}
{{- $ := first . }}
{{- $prefix := include "ddz.prefix" $ -}}
metadata:
  labels:
    {{- include "ddz.labels" (list $ (index . 1)) | nindent 4 }}
spec:
  restartPolicy: Never
  {{- include "ddz.podSpec" (list $ 10001 true) | nindent 2 }}
  containers:
    - {{- include "ddz.container" $ | nindent 6 }}
      command: {{ concat (list "sh" "/scripts/retry.sh") (last .) | toJson }}
      workingDir: /backups
      {{- include "ddz.environment" $ | nindent 6 }}
      resources: {{ toJson $.Values.backups.resources }}
      volumeMounts:
        - {name: backups, mountPath: /backups}
        - {name: scripts, mountPath: /scripts}
        {{- include "ddz.caMount" $ | nindent 8 }}
  volumes:
    - name: backups
      {{- if $.Values.backups.enabled }}
      persistentVolumeClaim: {claimName: {{ $prefix }}ddz-backups}
      {{- else }}
      emptyDir: {}
      {{- end }}
    - name: scripts
      configMap: {name: {{ $prefix }}ddz-jobs}
    {{- include "ddz.caVolume" $ | nindent 4 }}
{{- end }}

{{/* Takes the object's name, and the labels of its pods as YAML. */}}
{{- define "ddz.disruptionBudget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "ddz.metadata" (initial .) | nindent 2 }}
spec:
  maxUnavailable: 1
  # Or a pod that never becomes ready would hold up its node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- last . | nindent 6 }}
{{- end }}
