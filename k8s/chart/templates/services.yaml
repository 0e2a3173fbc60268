{{- $prefix := include "ddz.prefix" . }}
{{- $secrets := include "ddz.secretStamp" (list . "DDZ_REDIS_URL" "DDZ_AMQP_URL" "DDZ_DATABASE_URL" "DDZ_LOADTEST_KEY" "DDZ_CONSOLE_SETUP_KEY") }}
{{- $authority := "" }}
{{- with .Values.privateCaSecret }}
  {{- $authority = (lookup "v1" "Secret" $.Release.Namespace .).data | toJson }}
{{- end }}
{{- $isSecretKnown := or (include "ddz.seesCluster" .) (not .Values.existingSecret) }}
{{- $lacksDatabase := and $isSecretKnown (not (include "ddz.secret" . | fromJson).DDZ_DATABASE_URL) }}

{{- range $name, $service := .Values.services }}
{{- $selector := include "ddz.serviceSelector" (list $ $name) }}
{{- $isGateway := eq $name "gateway" }}
{{- $words := $isGateway | ternary $.Values.forbiddenWords "" }}
{{- /* Services of 0.2.0, which had no chart, do not stand aside for a migration. */}}
{{- $live := lookup "apps/v1" "Deployment" $.Release.Namespace (print $prefix $name) }}
{{- $predatesChart := and $live (not (dig "spec" "template" "metadata" "annotations" "ddz/settings" "" $live)) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "ddz.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if and (eq $name "archive") $lacksDatabase }}
  replicas: 0
  {{- else if eq (dig "autoscaler" "by" "none" $service) "none" }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: {{ if or $.Values.stopOldPodsFirst $predatesChart }}100%{{ else }}0{{ end }}
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- $selector | nindent 8 }}
        app.kubernetes.io/part-of: {{ $prefix }}ddz
      annotations:
        ddz/settings: {{ list (include "ddz.settings" $) (b64enc $.Values.rooms) (b64enc $words) | toJson | sha256sum | trunc 16 | quote }}
        ddz/secrets: {{ list $secrets $authority $.Values.secretVersion | toJson | sha256sum | trunc 16 | quote }}
        {{- with $.Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "ddz.podSpec" (list $ 10001 false) | nindent 6 }}
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          nodeTaintsPolicy: Honor
          labelSelector:
            matchLabels:
              {{- $selector | nindent 14 }}
          matchLabelKeys: [pod-template-hash]
      containers:
        - {{- include "ddz.container" $ | nindent 10 }}
          args: [serve, {{ $name }}]
          {{- include "ddz.environment" $ | nindent 10 }}
            {{- if $.Values.rooms }}
            - {name: DDZ_ROOMS_FILE, value: /etc/ddz/rooms.toml}
            {{- end }}
            {{- if $words }}
            - {name: DDZ_FORBIDDEN_WORDS_FILE, value: /etc/ddz-words/words.txt}
            {{- end }}
            {{- if eq $name "console" }}
            - {name: DDZ_CONSOLE_HOST, value: "::"}
            {{- end }}
          ports:
            - {name: ops, containerPort: 9000}
            {{- if $isGateway }}
            - {name: http, containerPort: 8000}
            {{- else if eq $name "console" }}
            - {name: console, containerPort: 8001}
            {{- end }}
          resources: {{ toJson $service.resources }}
          # None of the three fails when Redis or RabbitMQ goes away for everybody: a restart would
          # not help, and gateways that left the Service could not tell players what is going on.
          startupProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /startedz, port: ops}
            {{- if $isGateway }}
            # A gateway that alone has lost a server leaves the Service within about 3 s.
            periodSeconds: 1
            failureThreshold: 2
            timeoutSeconds: 3
            {{- else }}
            periodSeconds: 3
            timeoutSeconds: 5
            {{- end }}
          {{- if $isGateway }}
          # Lets the Service stop sending it new sockets. Then SIGTERM closes the open ones with
          # 1012, their clients reconnect elsewhere, and it has gone within 10 s more.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
      {{- if or $.Values.rooms $words $.Values.privateCaSecret }}
          volumeMounts:
            {{- if $.Values.rooms }}
            - {name: rooms, mountPath: /etc/ddz}
            {{- end }}
            {{- if $words }}
            - {name: words, mountPath: /etc/ddz-words}
            {{- end }}
            {{- include "ddz.caMount" $ | nindent 12 }}
      volumes:
        {{- if $.Values.rooms }}
        - {name: rooms, configMap: {name: {{ $prefix }}ddz-rooms}}
        {{- end }}
        {{- if $words }}
        - {name: words, configMap: {name: {{ $prefix }}ddz-forbidden-words}}
        {{- end }}
        {{- include "ddz.caVolume" $ | nindent 8 }}
      {{- end }}
---
{{ include "ddz.disruptionBudget" (list $ $name $selector) }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "gateway") | nindent 2 }}
spec:
  selector:
    {{- include "ddz.serviceSelector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/ws}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "ddz.metadata" (list . "console") | nindent 2 }}
spec:
  selector:
    {{- include "ddz.serviceSelector" (list . "console") | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: console}
