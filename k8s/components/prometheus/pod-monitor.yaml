apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: ddz
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {app.kubernetes.io/name: ddz}
  podMetricsEndpoints:
    - port: ops
      interval: 15s
      relabelings:
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: service
