apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: table
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: table}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        # A process uses one core at most, whatever it requests.
        target: {type: AverageValue, averageValue: 600m}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: bot
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bot}
  minReplicas: 2
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        # A process uses one core at most, whatever it requests.
        target: {type: AverageValue, averageValue: 600m}
