{{- $prefix := include "ddz.prefix" . }}
{{- $settings := include "ddz.settings" . }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list . "ddz-jobs") | nindent 2 }}
data:
  {{- (.Files.Glob "files/jobs/*").AsConfig | nindent 2 }}
---
{{- /*
A plain Job, because a hook would run before the bundled servers exist, or never under --wait. A Job
cannot be changed and runs only once, so its name follows the release and all that it is given.
*/}}
{{- $migration := include "ddz.jobPod" (list . "ddz-migrate" (list "ddz" "migrate" "--backup-dir" "/backups")) }}
{{- $version := list $migration $settings .Values.secretVersion .Release.Revision .Chart.Version | toJson | sha256sum | trunc 10 }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "ddz.metadata" (list . (print "ddz-migrate-" $version)) | nindent 2 }}
spec:
  backoffLimit: 2
  template:
    {{- $migration | nindent 4 }}

{{- if .Values.backups.enabled }}
{{- /* A claim that 0.2.0 or the operator made is used as it is. */}}
{{- $claim := lookup "v1" "PersistentVolumeClaim" .Release.Namespace (print $prefix "ddz-backups") }}
{{- if or (not $claim) (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $claim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "ddz.metadata" (list . "ddz-backups") | nindent 2 }}
  annotations:
    {{- include "ddz.keep" . | nindent 4 }}
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: {storage: {{ .Values.backups.storage }}}
{{- end }}

{{- if (fromJson $settings).DDZ_KEEP_BACKUPS | int }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "ddz.metadata" (list . "ddz-backup") | nindent 2 }}
spec:
  schedule: {{ quote .Values.backups.schedule }}
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 21600
      template:
        {{- include "ddz.jobPod" (list . "ddz-backup" (list "sh" "/scripts/back-up.sh")) | nindent 8 }}
{{- end }}
{{- end }}
