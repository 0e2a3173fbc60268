apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: ddz
  # A gateway pings a silent socket every 20 s, so the usual idle limits do not close it. These are
  # for controllers that need telling about WebSockets.
  annotations:
    haproxy.org/timeout-tunnel: 24h
    nginx.org/websocket-services: gateway
    projectcontour.io/websocket-routes: /
spec:
  tls:
    - hosts: [ddz.example.com]
      secretName: ddz-tls
  rules:
    - host: ddz.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: gateway
                port: {name: http}
