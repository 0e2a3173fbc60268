apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway.yaml, matchmaking.yaml, table.yaml, timer.yaml, bot.yaml]
patches:
  - path: every-service.yaml
    target: {kind: Deployment}
configMapGenerator:
  - name: ddz-settings
    literals: [DDZ_LOG_LEVEL=info]
