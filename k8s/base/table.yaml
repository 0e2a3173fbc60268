apiVersion: apps/v1
kind: Deployment
metadata:
  name: table
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: table}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: table}
    spec:
      containers:
        - name: ddz
          args: [serve, table]
          # What one copy needs for 5,000 tables.
          resources:
            requests: {cpu: 300m, memory: 96Mi}
            limits: {memory: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: table
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: table}
