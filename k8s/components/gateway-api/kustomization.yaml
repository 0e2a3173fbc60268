# A Gateway with TLS, and its routes. Set the class, the host and the certificate. Use this or ingress.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [routes.yaml]
