{{- if eq .Values.postgres.layout "single" }}
{{- $labels := include "ddz.labels" (list . "postgres") }}
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "postgres") | nindent 2 }}
spec:
  selector:
    {{- $labels | nindent 4 }}
  ports: [{name: postgres, port: 5432}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "ddz.metadata" (list . "postgres") | nindent 2 }}
spec:
  serviceName: {{ include "ddz.prefix" . }}postgres
  selector:
    matchLabels:
      {{- $labels | nindent 6 }}
  {{- include "ddz.volumeClaim" (list . .Values.postgres.storage) | nindent 2 }}
  template:
    metadata:
      labels:
        {{- $labels | nindent 8 }}
    spec:
      {{- include "ddz.podSpec" (list . 999 true) | nindent 6 }}
      containers:
        - name: postgres
          image: {{ quote .Values.postgres.image }}
          {{- include "ddz.containerSecurity" . | nindent 10 }}
          # Each gateway opens up to four connections.
          args: [postgres, -c, max_connections=200, -c, shared_buffers=256MB]
          workingDir: /data
          env:
            # Below the volume's top, which the server could not make private.
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_USER, value: ddz}
            {{- include "ddz.secretVariable" (list . "POSTGRES_PASSWORD" "POSTGRES_PASSWORD") | nindent 12 }}
          resources: {{ toJson .Values.postgres.resources }}
          readinessProbe:
            # Over TCP, since a new server first runs without it, to be set up.
            exec: {command: [pg_isready, --host=127.0.0.1, --username=ddz]}
            periodSeconds: 3
            timeoutSeconds: 5
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: scratch, emptyDir: {}}
{{- end }}
