# Scales table workers by the backlog of their queue. Needs KEDA. Use this or hpa.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [scaler.yaml]
patches:
  # Or each deployment would put the number back.
  - target: {kind: Deployment, name: "table"}
    patch: |
      - {op: remove, path: /spec/replicas}
