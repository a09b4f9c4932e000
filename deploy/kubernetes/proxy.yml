apiVersion: apps/v1
kind: Deployment
metadata: {name: proxy}
spec:
  replicas: 2
  selector: {matchLabels: {app: proxy}}
  template:
    metadata: {labels: {app: proxy, kind: proxy}}
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: main
          image: caddy:2.11-alpine
          command: [caddy, run, --config, /config/Caddyfile]
          env:
            - {name: FAIRTABLE_SITE, value: localhost}
            - {name: FAIRTABLE_CERTIFICATE, value: /secrets/tls.crt /secrets/tls.key}
            - {name: FAIRTABLE_GATEWAYS, value: "gateway:8000"}
            - {name: FAIRTABLE_BALANCING, value: by-service}
            - {name: XDG_DATA_HOME, value: /tmp}
            - {name: XDG_CONFIG_HOME, value: /tmp}
          # The program is marked with it, and does not start without.
          securityContext: {capabilities: {add: [NET_BIND_SERVICE]}}
          ports: [{name: http, containerPort: 8080}, {name: https, containerPort: 8443}]
          readinessProbe: {httpGet: {path: /, port: 8081}, periodSeconds: 5}
          livenessProbe: {httpGet: {path: /, port: 8081}, timeoutSeconds: 5}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts: [{name: config, mountPath: /config, readOnly: true}]
      volumes:
        - {name: config, configMap: {name: proxy}}
        - {name: secrets, secret: {secretName: proxy}}
---
apiVersion: v1
kind: Service
metadata: {name: proxy}
spec:
  type: LoadBalancer
  # Keeps the caller's address, which the limits go by.
  externalTrafficPolicy: Local
  selector: {app: proxy}
  ports: [{name: http, port: 80, targetPort: http}, {name: https, port: 443, targetPort: https}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: proxy}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: proxy}}}
