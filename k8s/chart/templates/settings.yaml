apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list . "ddz-settings") | nindent 2 }}
data:
  {{- range $name, $value := include "ddz.settings" . | fromJson }}
  {{ $name }}: {{ toJson $value }}
  {{- end }}
{{- with .Values.rooms }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list $ "ddz-rooms") | nindent 2 }}
binaryData:
  # As bytes, since the file may be in any encoding that ddz reads.
  rooms.toml: {{ b64enc . }}
{{- end }}
{{- with .Values.forbiddenWords }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list $ "ddz-forbidden-words") | nindent 2 }}
binaryData:
  words.txt: {{ b64enc . }}
{{- end }}
