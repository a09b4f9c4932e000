apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  serviceName: nats
  replicas: 3
  ordinals: {start: 1}
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats, kind: nats}}
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app: nats}}
      containers:
        - name: main
          image: nats:2.15-alpine
          command: [nats-server, --config, /config/nats.conf]
          env: [{name: NATS_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
          readinessProbe: {httpGet: {path: /healthz, port: 8222}, timeoutSeconds: 5}
          startupProbe: {httpGet: {path: "/healthz?js-enabled-only=true", port: 8222}, timeoutSeconds: 5, failureThreshold: 30}
          livenessProbe: {httpGet: {path: "/healthz?js-enabled-only=true", port: 8222}, timeoutSeconds: 5}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: "1", memory: 1Gi}
          volumeMounts:
            - {name: config, mountPath: /config, readOnly: true}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: nats}}
        - {name: secrets, secret: {secretName: nats}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: nats}
spec: {clusterIP: None, selector: {app: nats}}
---
apiVersion: v1
kind: Service
metadata: {name: nats-1}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: nats-1}
  ports: [{name: clients, port: 4222}, {name: routes, port: 6222}]
---
apiVersion: v1
kind: Service
metadata: {name: nats-2}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: nats-2}
  ports: [{name: clients, port: 4222}, {name: routes, port: 6222}]
---
apiVersion: v1
kind: Service
metadata: {name: nats-3}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: nats-3}
  ports: [{name: clients, port: 4222}, {name: routes, port: 6222}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: nats}}}
