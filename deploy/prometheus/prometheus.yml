global:
  scrape_interval: 10s
  evaluation_interval: 10s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: fairtable
    # Every service of the Compose cluster answers to this name too.
    dns_sd_configs:
      - {names: [watched], type: A, port: 9100, refresh_interval: 10s}
