"""Makes the keys, passwords and certificates for a cluster."""
