apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, labels: {role: open}}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway, kind: gateway}}
    spec:
      containers:
        - name: main
          env: [{name: FAIRTABLE_NAME, value: gateway}]
          ports: [{name: http, containerPort: 8000}]
          # A full disk would fail every gateway, and take the page and the spectators with it.
          readinessProbe: {httpGet: {path: "/readyz?stores=false", port: http}, periodSeconds: 2, timeoutSeconds: 3}
      volumes: [{name: secrets, secret: {secretName: gateway}}]
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app: gateway}
  ports: [{name: http, port: 8000}, {name: grpc, port: 7000}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: gateway}}}
