# The small site. docker-compose.yml reads this file, so paths start at the repository's root.

x-confined: &confined
  read_only: true
  tmpfs: ["/tmp:mode=1777,size=1g"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: {driver: local}
  ulimits: {nofile: 65536}

services:
  fairtable:
    <<: *confined
    build: {context: ., dockerfile: deploy/Dockerfile, target: fairtable}
    command: [fairtable, up, --host, 0.0.0.0]
    environment:
      # It has no default, so that a cluster on localhost is not replaced by an empty site.
      FAIRTABLE_SITE_URL: "https://${FAIRTABLE_DOMAIN:?for a new site, put FAIRTABLE_DOMAIN=play.example.org in .env.
        To keep a cluster that you already have, put FAIRTABLE_SITE=localhost there, or its own name}"
      # Docker takes its networks from these. The port is not published, so no visitor reaches it but through Caddy.
      FAIRTABLE_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      FAIRTABLE_SMTP_URL: ${FAIRTABLE_SMTP_URL:-}
      FAIRTABLE_MAIL_FROM: ${FAIRTABLE_MAIL_FROM:-}
      FAIRTABLE_PUSH_ENDPOINTS: ${FAIRTABLE_PUSH_ENDPOINTS:-}
      FAIRTABLE_BACKUP_MAX_AGE_HOURS: ${FAIRTABLE_BACKUP_MAX_AGE_HOURS:-}
    # Every command finds ./data here.
    working_dir: /site
    volumes: ["site:/site"]
    init: true
    stop_grace_period: 30s
    networks: [inside]
    healthcheck:
      test: [CMD, python, -Sc, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 300s

  # Not `proxy`, which would take the place of a running cluster's.
  caddy:
    <<: *confined
    build: {context: ., dockerfile: deploy/Dockerfile, target: proxy}
    command: [caddy, run, --config, /config/Caddyfile]
    # It can read only its own folder of the volume, which fairtable's image lays out.
    user: "10002:10002"
    depends_on: [fairtable]
    environment:
      FAIRTABLE_DOMAIN: ${FAIRTABLE_DOMAIN:-}
      XDG_DATA_HOME: /site/proxy
      XDG_CONFIG_HOME: /tmp
    ports: ["80:8080", "443:8443"]
    volumes: ["./deploy/compose/Caddyfile:/config/Caddyfile:ro", "site:/site"]
    # The program is marked with it, and does not start without.
    cap_add: [NET_BIND_SERVICE]
    networks: [dual-stack, inside]

networks:
  # Without IPv6 here, Docker relays every IPv6 visitor from one address, and they share its rate limits.
  dual-stack:
    enable_ipv6: ${FAIRTABLE_IPV6:-true}
    ipam:
      config: [{subnet: "fd5c:91e7:3b0a::/64"}]
  inside: {}

volumes:
  site: {}
