{{- if ne .Values.rabbitmq.layout "external" }}
{{- $prefix := include "ddz.prefix" . }}
{{- $labels := include "ddz.labels" (list . "rabbitmq") }}
{{- $isCluster := eq .Values.rabbitmq.layout "cluster" }}
{{- $files := $isCluster | ternary "files/rabbitmq/*" "files/rabbitmq/*.{conf,config}" }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "ddz.metadata" (list . "rabbitmq") | nindent 2 }}
data:
  {{- (.Files.Glob $files).AsConfig | nindent 2 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "rabbitmq") | nindent 2 }}
spec:
  selector: {app.kubernetes.io/name: {{ $prefix }}rabbitmq}
  ports: [{name: rabbitmq, port: 5672}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "ddz.metadata" (list . "rabbitmq") | nindent 2 }}
spec:
  {{- if $isCluster }}
  {{- include "ddz.threeCopies" . | nindent 2 }}
  {{- end }}
  serviceName: {{ $prefix }}rabbitmq{{ if $isCluster }}-nodes{{ end }}
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $prefix }}rabbitmq}
  {{- include "ddz.volumeClaim" (list . .Values.rabbitmq.storage) | nindent 2 }}
  template:
    metadata:
      labels:
        {{- $labels | nindent 8 }}
      annotations:
        {{- include "ddz.serverStamps" (list . $files "RABBITMQ_PASSWORD" "RABBITMQ_COOKIE") | nindent 8 }}
    spec:
      {{- include "ddz.podSpec" (list . 999 true) | nindent 6 }}
      {{- if $isCluster }}
      {{- include "ddz.spread" (list . $labels) | nindent 6 }}
      {{- end }}
      containers:
        - name: rabbitmq
          image: {{ quote .Values.rabbitmq.image }}
          {{- include "ddz.containerSecurity" . | nindent 10 }}
          resources: {{ toJson .Values.rabbitmq.resources }}
          env:
            - {name: RABBITMQ_DEFAULT_USER, value: ddz}
            {{- include "ddz.secretVariable" (list . "RABBITMQ_DEFAULT_PASS" "RABBITMQ_PASSWORD") | nindent 12 }}
            # Erlang otherwise sizes a table by the open-file limit, which can cost gigabytes.
            - {name: ERL_MAX_PORTS, value: "65536"}
            # Idle schedulers would spin.
            - name: RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS
              value: +sbwt none +sbwtdcpu none +sbwtdio none
          {{- if $isCluster }}
            {{- include "ddz.secretVariable" (list . "ERLANG_COOKIE" "RABBITMQ_COOKIE") | nindent 12 }}
            - {name: PREFIX, value: {{ quote $prefix }}}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            # Here and not in start.sh, so that rabbitmqctl has it too.
            - {name: RABBITMQ_NODENAME, value: rabbit@$(POD).{{ $prefix }}rabbitmq-nodes}
            - {name: RABBITMQ_USE_LONGNAME, value: "true"}
          args: [bash, /scripts/start.sh]
          readinessProbe:
            exec: {command: [bash, /scripts/ready.sh]}
            periodSeconds: 3
            timeoutSeconds: 5
          {{- else }}
          readinessProbe:
            tcpSocket: {port: 5672}
            periodSeconds: 2
          {{- end }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/rabbitmq}
            - {name: config, mountPath: /etc/rabbitmq/conf.d/20-ddz.conf, subPath: ddz.conf}
            - {name: config, mountPath: /etc/rabbitmq/advanced.config, subPath: advanced.config}
            {{- if $isCluster }}
            - {name: config, mountPath: /scripts}
            {{- end }}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: {{ $prefix }}rabbitmq}}
        - {name: tmp, emptyDir: {sizeLimit: 64Mi}}

{{- if $isCluster }}
---
{{ include "ddz.disruptionBudget" (list . "rabbitmq" $labels) }}
---
# The names by which nodes find each other, which they need before they are ready.
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "rabbitmq-nodes") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- $labels | nindent 4 }}
  ports: [{name: epmd, port: 4369}]

{{- /* ddz is given each node, because a Service of all three goes on offering one that is lost. */}}
{{- range until 3 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list $ (print "rabbitmq-" .)) | nindent 2 }}
spec:
  selector: {statefulset.kubernetes.io/pod-name: {{ $prefix }}rabbitmq-{{ . }}}
  ports: [{name: rabbitmq, port: 5672}]
{{- end }}
{{- end }}
{{- end }}
