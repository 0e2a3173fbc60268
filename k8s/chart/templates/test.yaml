{{- define "ddz.testPod" -}}
restartPolicy: Never
activeDeadlineSeconds: 600
{{ include "ddz.podSpec" (list . 10001 false) }}
containers:
  - {{- include "ddz.container" . | nindent 4 }}
    command:
      - sh
      - -ec
      - |
        : "${DDZ_LOADTEST_KEY:?add it to the Secret, so that the test is kept apart from real players}"
        until python -c 'import sys, urllib.request as r; r.urlopen(sys.argv[1], timeout=5)' \
          "$URL/healthz" 2>/dev/null; do echo "waiting for $URL"; sleep 3; done
        exec ddz loadtest --url "$URL" --tables 1 --seconds 3 --think 0.1
    env:
      - {name: URL, value: "http://{{ include "ddz.prefix" . }}gateway"}
      - name: DDZ_LOADTEST_KEY
        valueFrom:
          secretKeyRef: {name: {{ include "ddz.secretName" . | quote }}, key: DDZ_LOADTEST_KEY, optional: true}
    resources:
      requests: {cpu: 50m, memory: 128Mi}
      limits: {memory: 512Mi}
{{- end }}

{{- /* Named by its spec, which cannot be changed, in case it is applied with the rest. */}}
{{- $spec := include "ddz.testPod" . }}
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "ddz.prefix" . }}ddz-test-{{ sha256sum $spec | trunc 10 }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "ddz.labels" (list . "ddz-loadtest") | nindent 4 }}
  annotations:
    helm.sh/hook: test
spec:
  {{- $spec | nindent 2 }}
