# patches/ holds the rest of each Deployment.
apiVersion: apps/v1
kind: Deployment
metadata: {name: accounts, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: accounts}}
  template:
    metadata: {labels: {app: accounts, kind: accounts}}
    spec:
      volumes: [{name: secrets, secret: {secretName: accounts}}]
---
apiVersion: v1
kind: Service
metadata: {name: accounts}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: accounts}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: accounts}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: accounts}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: matchmaking, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: matchmaking}}
  template:
    metadata: {labels: {app: matchmaking, kind: matchmaking}}
    spec:
      volumes: [{name: secrets, secret: {secretName: matchmaking}}]
---
apiVersion: v1
kind: Service
metadata: {name: matchmaking}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: matchmaking}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: matchmaking}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: matchmaking}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: dealer, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: dealer}}
  template:
    metadata: {labels: {app: dealer, kind: dealer}}
    spec:
      volumes: [{name: secrets, secret: {secretName: dealer}}]
---
apiVersion: v1
kind: Service
metadata: {name: dealer}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: dealer}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: dealer}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: dealer}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tournaments, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: tournaments}}
  template:
    metadata: {labels: {app: tournaments, kind: tournaments}}
    spec:
      volumes: [{name: secrets, secret: {secretName: tournaments}}]
---
apiVersion: v1
kind: Service
metadata: {name: tournaments}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: tournaments}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: tournaments}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: tournaments}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: review, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: review}}
  template:
    metadata: {labels: {app: review, kind: review}}
    spec:
      volumes: [{name: secrets, secret: {secretName: review}}]
---
apiVersion: v1
kind: Service
metadata: {name: review}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: review}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: review}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: review}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bots, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: bots}}
  template:
    metadata: {labels: {app: bots, kind: bots}}
    spec:
      volumes: [{name: secrets, secret: {secretName: bots}}]
---
apiVersion: v1
kind: Service
metadata: {name: bots}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: bots}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: bots}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: bots}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: messages, labels: {role: leased}}
spec:
  selector: {matchLabels: {app: messages}}
  template:
    metadata: {labels: {app: messages, kind: messages}}
    spec:
      containers:
        - name: main
          env:
            - {name: FAIRTABLE_SMTP_URL, valueFrom: {secretKeyRef: {name: messages, key: smtp-url, optional: true}}}
      volumes: [{name: secrets, secret: {secretName: messages}}]
---
apiVersion: v1
kind: Service
metadata: {name: messages}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: messages}, ports: [{name: grpc, port: 7000}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: messages}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: messages}}}
