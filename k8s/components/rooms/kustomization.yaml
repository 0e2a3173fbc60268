# Your own rooms, from rooms.toml. A change to the file restarts the services.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: ddz-rooms
    files: [rooms.toml]
patches:
  - path: mount.yaml
    target: {kind: Deployment}
