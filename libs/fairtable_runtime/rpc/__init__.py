"""gRPC between services: channels, credentials and errors."""
