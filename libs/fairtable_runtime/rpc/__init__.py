"""gRPC between services: channels, credentials and errors. A service needs only the names below."""

from fairtable_runtime.rpc.client import DEADLINE, auth_metadata, call
from fairtable_runtime.rpc.errors import ApiError, Retryable, unavailable

__all__ = ["DEADLINE", "ApiError", "Retryable", "auth_metadata", "call", "unavailable"]
