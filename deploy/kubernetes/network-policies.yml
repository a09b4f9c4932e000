# Nothing may come in or go out unless a policy below allows it. Who may reach each service's gRPC port is
# what fairtable_runtime/rpc/permissions.py says, and a test holds the two together.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny-all}
spec: {podSelector: {}, policyTypes: [Ingress, Egress]}
---
# Out: to DNS, and to pods of this namespace, whose own policies then decide.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stay-inside}
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {}}]
    - to: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}}]
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
# Only the messages service may reach the internet, and no private network: for HTTPS to push services, and for SMTP.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: mail-and-push}
spec:
  podSelector: {matchLabels: {kind: messages}}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 443}, {port: 465}, {port: 587}]
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "2000::/3"}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: public}
spec:
  podSelector: {matchLabels: {kind: proxy}}
  ingress: [{ports: [{port: 8080}, {port: 8443}]}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics}
spec:
  podSelector: {}
  ingress:
    - ports: [{port: 9100}]
      from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gateway-http}
spec:
  podSelector: {matchLabels: {kind: gateway}}
  ingress:
    - ports: [{port: 8000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [proxy]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gateway}
spec:
  podSelector: {matchLabels: {kind: gateway}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: accounts}
spec:
  podSelector: {matchLabels: {kind: accounts}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: matchmaking}
spec:
  podSelector: {matchLabels: {kind: matchmaking}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: dealer}
spec:
  podSelector: {matchLabels: {kind: dealer}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [engine, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: engine}
spec:
  podSelector: {matchLabels: {kind: engine}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: feed}
spec:
  podSelector: {matchLabels: {kind: feed}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, bots, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: tournaments}
spec:
  podSelector: {matchLabels: {kind: tournaments}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: review}
spec:
  podSelector: {matchLabels: {kind: review}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: bots}
spec:
  podSelector: {matchLabels: {kind: bots}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, review, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: messages}
spec:
  podSelector: {matchLabels: {kind: messages}}
  ingress:
    - ports: [{port: 7000}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [gateway, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres}
spec:
  podSelector: {matchLabels: {kind: postgres}}
  ingress:
    - ports: [{port: 5432}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [accounts, matchmaking, dealer, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats}
spec:
  podSelector: {matchLabels: {kind: nats}}
  ingress:
    - ports: [{port: 4222}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [accounts, matchmaking, engine, feed, tournaments, review, bots, messages, operator]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats-routes}
spec:
  podSelector: {matchLabels: {kind: nats}}
  ingress:
    - ports: [{port: 6222}]
      from:
        - podSelector:
            matchExpressions:
              - {key: kind, operator: In, values: [nats]}
