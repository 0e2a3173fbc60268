apiVersion: apps/v1
kind: Deployment
metadata:
  name: timer
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: timer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: timer}
    spec:
      containers:
        - name: ddz
          args: [serve, timer]
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: timer
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: timer}
