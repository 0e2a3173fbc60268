# Scales table workers and bots by CPU. Needs the metrics server. Use this or keda.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [autoscalers.yaml]
patches:
  # Or each deployment would put the number back.
  - target: {kind: Deployment, name: "table|bot"}
    patch: |
      - {op: remove, path: /spec/replicas}
