{{- if not .Values.existingSecret }}
{{- $stored := lookup "v1" "Secret" .Release.Namespace (include "ddz.secretName" .) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "ddz.metadata" (list . "ddz-secrets") | nindent 2 }}
  # The servers' volumes outlive the release, and need the same passwords.
  annotations:
    {{- include "ddz.keep" . | nindent 4 }}
{{- if or $stored.immutable (not (include "ddz.seesCluster" .)) }}
# Each `helm template` makes new passwords, and applying those must not replace the first.
immutable: true
{{- end }}
data:
  {{- range $key, $value := include "ddz.secret" . | fromJson }}
  {{ $key }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
