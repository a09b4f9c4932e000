# See docs/operators/cluster.md: the secrets, the image and the site's name are yours to give.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fairtable
resources:
  - kubernetes/namespace.yml
  - kubernetes/proxy.yml
  - kubernetes/gateway.yml
  - kubernetes/feed.yml
  - kubernetes/engines.yml
  - kubernetes/services.yml
  - kubernetes/operator.yml
  - kubernetes/nats.yml
  - kubernetes/postgres.yml
  - kubernetes/network-policies.yml
images:
  - {name: fairtable, newName: fairtable, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    envs: [kubernetes/settings.env, tls-on.env]
  - name: proxy
    files: [proxy/Caddyfile]
  - name: nats
    files: [nats/node.conf, nats/certificate.conf, nats.conf=nats/tls-on.conf]
  - name: postgres
    files: [hba.conf=postgres/tls-on.conf]
patches:
  - path: kubernetes/patches/confined.yml
    target: {kind: Deployment|StatefulSet}
  - path: kubernetes/patches/service.yml
    target: {kind: Deployment|StatefulSet, labelSelector: "role in (leased, open)"}
  - path: kubernetes/patches/leased.yml
    target: {kind: Deployment, labelSelector: role=leased}
