# Lets in only what each pod serves. Outgoing traffic is left alone.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [policies.yaml]
