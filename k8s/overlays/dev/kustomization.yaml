# Everything bundled, small enough for a laptop's cluster. `make k8s-deploy` makes the Secret.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
components: [../../components/redis, ../../components/rabbitmq]
replicas:
  - {name: matchmaking, count: 1}
  - {name: table, count: 1}
  - {name: timer, count: 1}
  - {name: bot, count: 1}
patches:
  - target: {kind: Deployment|StatefulSet}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 50m}
