# The cluster. docker-compose.yml reads this file when FAIRTABLE_SITE is set, so paths start at the repository's root.
# Run `fairtable secrets secrets` first; see docs/operators/containers.md.

x-confined: &confined
  read_only: true
  tmpfs: ["/tmp:mode=1777,size=1g"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: {driver: local}
  networks: [inside]

x-settings: &settings
  FAIRTABLE_LISTEN: 0.0.0.0:7000
  FAIRTABLE_METRICS: 0.0.0.0:9100
  FAIRTABLE_PEERS: >-
    accounts=accounts:7000,matchmaking=matchmaking:7000,dealer=dealer:7000,feed=feed:7000,
    tournaments=tournaments:7000,review=review:7000,bots=bots:7000,messages=messages:7000,gateway=gateway:7000,
    engine-boop-0=engine-boop-0:7000,engine-bugrace-0=engine-bugrace-0:7000
  FAIRTABLE_CLOSED_SHARDS: ${FAIRTABLE_CLOSED_SHARDS:-}
  FAIRTABLE_NATS: nats://nats-1:4222,nats://nats-2:4222,nats://nats-3:4222
  FAIRTABLE_SITE_URL: https://${FAIRTABLE_SITE}
  FAIRTABLE_DATA: /data
  FAIRTABLE_PASS_FILE: /secrets/pass
  FAIRTABLE_CALLERS_FILE: /secrets/callers.json
  FAIRTABLE_STORE_FILE: /secrets/store
  FAIRTABLE_LOG_FORMAT: json
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-signing: &signing
  <<: *settings
  FAIRTABLE_SIGNING_KEY_FILE: /secrets/signing.key
  FAIRTABLE_SUCCESSIONS_FILE: /secrets/successions.json

x-service: &service
  <<: *confined
  image: fairtable
  pull_policy: never
  # It reaps the children that think and draw.
  init: true
  env_file: ["deploy/tls-${FAIRTABLE_TLS:-on}.env"]
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}
  networks:
    inside: {aliases: [watched]}
    stores: {}
  # A standby is healthy too, so this is not /readyz.
  healthcheck:
    test: [CMD, python, -Sc, "import urllib.request as r; r.urlopen('http://127.0.0.1:9100/livez', timeout=4)"]
    interval: 10s
    timeout: 5s
    # As long as on Kubernetes: on a busy machine, an engine with many open matches takes minutes to start.
    start_period: 300s

x-gateway: &gateway
  <<: *service
  command: [python, -m, fairtable_gateway]
  environment:
    <<: *settings
    FAIRTABLE_NAME: gateway
    FAIRTABLE_HTTP: 0.0.0.0:8000
    FAIRTABLE_PROXIES: ${FAIRTABLE_EDGE:-172.30.7.0/24}
    FAIRTABLE_DRAIN_SECONDS: "5"
  volumes: ["./secrets/gateway:/secrets:ro"]
  ulimits: {nofile: 65536}
  depends_on: {}
  networks:
    inside: {aliases: [watched, gateway]}
    edge: {}

x-feed: &feed
  <<: *service
  command: [python, -m, fairtable_feed]
  volumes: ["./secrets/feed:/secrets:ro"]
  networks:
    inside: {aliases: [watched, feed]}
    stores: {}

x-engine: &engine
  <<: *service
  command: [python, -m, fairtable_engine]
  volumes: ["./secrets/engine:/secrets:ro"]

x-nats: &nats
  <<: *confined
  image: fairtable-nats
  pull_policy: never
  command: [nats-server, --config, "/config/tls-${FAIRTABLE_TLS:-on}.conf"]
  healthcheck:
    test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz?js-enabled-only=true"]
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  proxy:
    <<: *confined
    build: {context: ., dockerfile: deploy/Dockerfile, target: proxy}
    command: [caddy, run, --config, /config/Caddyfile]
    environment:
      FAIRTABLE_SITE: ${FAIRTABLE_SITE}
      FAIRTABLE_CERTIFICATE: ${FAIRTABLE_CERTIFICATE:-/secrets/tls.crt /secrets/tls.key}
      FAIRTABLE_GATEWAYS: gateway-1:8000 gateway-2:8000
      XDG_DATA_HOME: /data
      XDG_CONFIG_HOME: /tmp
    ports: ["80:8080", "443:8443"]
    volumes: ["./deploy/proxy:/config:ro", "./secrets/proxy:/secrets:ro", "proxy:/data"]
    # The program is marked with it, and does not start without.
    cap_add: [NET_BIND_SERVICE]
    ulimits: {nofile: 65536}
    networks: [dual-stack, edge]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8081/"]
      interval: 10s
      timeout: 5s

  gateway-1:
    <<: *gateway
    build: {context: ., dockerfile: deploy/Dockerfile, target: fairtable}
  gateway-2: *gateway

  feed-1:
    <<: *feed
    environment: {<<: *settings, FAIRTABLE_NAME: feed-1}
  feed-2:
    <<: *feed
    environment: {<<: *settings, FAIRTABLE_NAME: feed-2}

  # Of each pair, whichever takes the lease serves, and the other stands by.
  engine-boop-0-a: &engine-boop-0
    <<: *engine
    environment: {<<: *signing, FAIRTABLE_NAME: engine-boop-0}
    networks:
      inside: {aliases: [watched, engine-boop-0]}
      stores: {}
  engine-boop-0-b: *engine-boop-0

  engine-bugrace-0-a: &engine-bugrace-0
    <<: *engine
    environment: {<<: *signing, FAIRTABLE_NAME: engine-bugrace-0}
    networks:
      inside: {aliases: [watched, engine-bugrace-0]}
      stores: {}
  engine-bugrace-0-b: *engine-bugrace-0

  accounts:
    <<: *service
    command: [python, -m, fairtable_accounts]
    environment: {<<: *settings, FAIRTABLE_NAME: accounts}
    volumes: ["./secrets/accounts:/secrets:ro"]
  matchmaking:
    <<: *service
    command: [python, -m, fairtable_matchmaking]
    environment: {<<: *settings, FAIRTABLE_NAME: matchmaking}
    volumes: ["./secrets/matchmaking:/secrets:ro"]
  dealer:
    <<: *service
    command: [python, -m, fairtable_dealer]
    environment: {<<: *settings, FAIRTABLE_NAME: dealer}
    volumes: ["./secrets/dealer:/secrets:ro"]
  tournaments:
    <<: *service
    command: [python, -m, fairtable_tournaments]
    environment: {<<: *signing, FAIRTABLE_NAME: tournaments}
    volumes: ["./secrets/tournaments:/secrets:ro"]
  review:
    <<: *service
    command: [python, -m, fairtable_review]
    environment: {<<: *signing, FAIRTABLE_NAME: review}
    volumes: ["./secrets/review:/secrets:ro"]
  bots:
    <<: *service
    command: [python, -m, fairtable_bots]
    environment: {<<: *settings, FAIRTABLE_NAME: bots}
    volumes: ["./secrets/bots:/secrets:ro"]
  messages:
    <<: *service
    command: [python, -m, fairtable_messages]
    environment:
      <<: *settings
      FAIRTABLE_NAME: messages
      FAIRTABLE_SMTP_URL: ${FAIRTABLE_SMTP_URL:-}
      FAIRTABLE_MAIL_FROM: ${FAIRTABLE_MAIL_FROM:-}
      FAIRTABLE_PUSH_ENDPOINTS: ${FAIRTABLE_PUSH_ENDPOINTS:-}
    volumes: ["./secrets/messages:/secrets:ro"]

  # docker compose run --rm --user "$(id -u)" operator status
  operator:
    <<: *service
    profiles: [operator]
    entrypoint: [fairtable]
    command: [status]
    environment: {<<: *settings, FAIRTABLE_NAME: operator}
    volumes: ["./secrets/operator:/secrets:ro", "./secrets/keys:/data/keys", "./backups:/backups"]
    tmpfs: ["/tmp:mode=1777", "/data:mode=1777"]
    working_dir: /
    restart: "no"
    healthcheck: {disable: true}
    networks: [inside, stores]

  postgres:
    <<: *confined
    image: postgres:17-alpine
    user: postgres
    # PostgreSQL wants a key that only it can read.
    command:
      - sh
      - -c
      - >-
        install -m 600 /secrets/tls.key /tmp/tls.key && exec docker-entrypoint.sh postgres
        -c listen_addresses=0.0.0.0 -c max_connections=200 -c hba_file=/config/tls-${FAIRTABLE_TLS:-on}.conf
        -c ssl=${FAIRTABLE_TLS:-on} -c ssl_cert_file=/secrets/tls.crt -c ssl_key_file=/tmp/tls.key
    environment:
      POSTGRES_DB: fairtable
      POSTGRES_PASSWORD_FILE: /secrets/password
      PGDATA: /var/lib/postgresql/data
    volumes:
      - ./deploy/postgres:/config:ro
      - ./secrets/postgres:/secrets:ro
      - ./secrets/postgres/init.sql:/docker-entrypoint-initdb.d/init.sql:ro
      - postgres:/var/lib/postgresql/data
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]
    shm_size: 256m
    stop_grace_period: 60s
    networks: [stores]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      timeout: 5s
      start_period: 60s

  nats-1:
    <<: *nats
    build: {context: ., dockerfile: deploy/Dockerfile, target: nats}
    environment: {NATS_NAME: nats-1}
    volumes: ["./deploy/nats:/config:ro", "./secrets/nats:/secrets:ro", "nats-1:/data"]
  nats-2:
    <<: *nats
    environment: {NATS_NAME: nats-2}
    volumes: ["./deploy/nats:/config:ro", "./secrets/nats:/secrets:ro", "nats-2:/data"]
  nats-3:
    <<: *nats
    environment: {NATS_NAME: nats-3}
    volumes: ["./deploy/nats:/config:ro", "./secrets/nats:/secrets:ro", "nats-3:/data"]

  prometheus:
    <<: *confined
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    volumes:
      - ./deploy/prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/prometheus-alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/healthy"]
  grafana:
    <<: *confined
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/password
    volumes:
      - ./secrets/grafana:/secrets:ro
      - ./deploy/prometheus/grafana-source.yml:/etc/grafana/provisioning/datasources/fairtable.yml:ro
      - ./deploy/prometheus/grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/fairtable.yml:ro
      - ./deploy/grafana:/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]

networks:
  # Without IPv6 here, Docker relays every IPv6 visitor from one address, and they share its rate limits.
  # It is apart from `edge`, so the gateways see the proxy only at an address that they believe.
  dual-stack:
    enable_ipv6: ${FAIRTABLE_IPV6:-true}
    ipam:
      config: [{subnet: "fd5c:91e7:3b0a::/64"}]
  edge:
    ipam:
      config: [{subnet: "${FAIRTABLE_EDGE:-172.30.7.0/24}"}]
  inside: {}
  stores: {internal: true}

volumes:
  postgres: {}
  nats-1: {}
  nats-2: {}
  nats-3: {}
  proxy: {}
  prometheus: {}
  grafana: {}
