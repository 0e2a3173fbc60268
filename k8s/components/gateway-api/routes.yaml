apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: ddz
spec:
  gatewayClassName: your-gateway-class
  listeners:
    - {name: http, protocol: HTTP, port: 80, hostname: ddz.example.com}
    - name: https
      protocol: HTTPS
      port: 443
      hostname: ddz.example.com
      tls:
        certificateRefs: [{name: ddz-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ddz
spec:
  parentRefs: [{name: ddz, sectionName: https}]
  rules:
    - matches:
        - path: {type: Exact, value: /ws}
      backendRefs: [{name: gateway, port: 80}]
      # No limit: a socket lasts as long as its player stays.
      timeouts: {request: 0s}
    - backendRefs: [{name: gateway, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ddz-to-https
spec:
  parentRefs: [{name: ddz, sectionName: http}]
  rules:
    - filters:
        - type: RequestRedirect
          requestRedirect: {scheme: https, statusCode: 301}
