apiVersion: apps/v1
kind: Deployment
metadata:
  name: matchmaking
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: matchmaking}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: matchmaking}
    spec:
      containers:
        - name: ddz
          args: [serve, matchmaking]
          resources:
            requests: {cpu: 50m, memory: 96Mi}
            limits: {memory: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: matchmaking
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: ddz, app.kubernetes.io/component: matchmaking}
