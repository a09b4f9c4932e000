"""The engine's connections to the gateways, and the outages between them."""
