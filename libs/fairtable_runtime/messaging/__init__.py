"""How facts travel between services: the outbox, NATS and the consumer."""
