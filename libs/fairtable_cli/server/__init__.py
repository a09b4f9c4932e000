"""One Debian or Ubuntu server: `fairtable up` under systemd, behind Caddy."""
