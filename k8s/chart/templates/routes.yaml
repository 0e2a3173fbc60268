{{- $prefix := include "ddz.prefix" . }}
{{- $host := quote .Values.host }}
{{- with .Values.route }}
{{- if .enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "ddz.metadata" (list $ "ddz") | nindent 2 }}
spec:
  parentRefs: {{ .parentRefs | default (list (dict "name" (print $prefix "ddz") "sectionName" "https")) | toJson }}
  hostnames: [{{ $host }}]
  rules:
    {{- with .socketTimeout }}
    - matches: [{path: {type: Exact, value: /ws}}]
      backendRefs: [{name: {{ $prefix }}gateway, port: 80}]
      timeouts: {request: {{ quote . }}}
    {{- end }}
    - backendRefs: [{name: {{ $prefix }}gateway, port: 80}]
{{- with .gatewayClass }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  {{- include "ddz.metadata" (list $ "ddz") | nindent 2 }}
spec:
  gatewayClassName: {{ quote . }}
  listeners:
    - {name: http, protocol: HTTP, port: 80, hostname: {{ $host }}}
    - name: https
      protocol: HTTPS
      port: 443
      hostname: {{ $host }}
      tls:
        certificateRefs: [{name: {{ quote $.Values.tlsSecret }}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "ddz.metadata" (list $ "ddz-to-https") | nindent 2 }}
spec:
  parentRefs: [{name: {{ $prefix }}ddz, sectionName: http}]
  rules:
    - filters:
        - type: RequestRedirect
          requestRedirect: {scheme: https, statusCode: 301}
{{- end }}
{{- end }}
{{- end }}

{{- with .Values.ingress }}
{{- if .enabled }}
{{- /*
A gateway pings a silent socket every 20 s, so the usual idle limits do not close it. These are for
controllers that need telling about WebSockets.
*/}}
{{- $forSockets := dict
  "haproxy.org/timeout-tunnel" "24h"
  "nginx.org/websocket-services" (print $prefix "gateway")
  "projectcontour.io/websocket-routes" "/" }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "ddz.metadata" (list $ "ddz") | nindent 2 }}
  annotations:
    {{- mergeOverwrite $forSockets .annotations | toYaml | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls: [{hosts: [{{ $host }}], secretName: {{ quote $.Values.tlsSecret }}}]
  rules:
    - host: {{ $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $prefix }}gateway, port: {name: http}}
{{- end }}
{{- end }}
