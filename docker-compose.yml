# By default this is a small site, fairtable and Caddy: deploy/compose/compose.yml. It needs only FAIRTABLE_DOMAIN.
# With FAIRTABLE_SITE set, it is the cluster: deploy/compose/cluster/compose.yml. See docs/operators/containers.md.

# The volumes are named after it.
name: fairtable

include:
  - path: deploy/compose/${FAIRTABLE_SITE:+cluster/}compose.yml
    project_directory: .
