# An Ingress with TLS. Set the host and the certificate. Use this or gateway-api.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [ingress.yaml]
