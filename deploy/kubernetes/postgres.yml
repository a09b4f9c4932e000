# One server, with no replica. docs/operators/runbook.md says what it takes to survive the loss of its disk.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector: {matchLabels: {app: postgres}}
  template:
    metadata: {labels: {app: postgres, kind: postgres}}
    spec:
      securityContext: {runAsUser: 70, runAsGroup: 70, fsGroup: 70, fsGroupChangePolicy: OnRootMismatch}
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          image: postgres:17-alpine
          # PostgreSQL wants a key that only it can read.
          command:
            - sh
            - -c
            - >-
              install -m 600 /secrets/tls.key /tmp/tls.key && exec docker-entrypoint.sh postgres
              -c max_connections=200 -c hba_file=/config/hba.conf
              -c ssl=on -c ssl_cert_file=/secrets/tls.crt -c ssl_key_file=/tmp/tls.key
          env:
            - {name: POSTGRES_DB, value: fairtable}
            - {name: POSTGRES_PASSWORD_FILE, value: /secrets/password}
            - {name: PGDATA, value: /data/postgres}
          startupProbe: {exec: {command: [pg_isready, --host, 127.0.0.1]}, periodSeconds: 5, failureThreshold: 720}
          readinessProbe: {exec: {command: [pg_isready, --host, 127.0.0.1]}, timeoutSeconds: 5}
          livenessProbe: {tcpSocket: {port: 5432}, timeoutSeconds: 5, failureThreshold: 6}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: "4", memory: 4Gi}
          volumeMounts:
            - {name: config, mountPath: /config, readOnly: true}
            - {name: secrets, mountPath: /docker-entrypoint-initdb.d/init.sql, subPath: init.sql, readOnly: true}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: postgres}}
        - {name: secrets, secret: {secretName: postgres}}
        - {name: socket, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: postgres}
spec: {selector: {app: postgres}, ports: [{name: postgres, port: 5432}]}
---
# A node's drain waits until somebody deletes this pod by hand, since all play stops while it is away.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: postgres}
spec: {maxUnavailable: 0, selector: {matchLabels: {app: postgres}}}
