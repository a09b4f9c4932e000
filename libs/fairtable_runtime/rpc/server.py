"""A service's gRPC server, with health checks and reflection."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from grpc import aio
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from fairtable_runtime.rpc.auth_interceptor import AuthInterceptor
from fairtable_runtime.rpc.client import LARGEST_MESSAGE
from fairtable_runtime.settings import ServiceSettings

Servicer = TypeVar("Servicer")

SENDING_SECONDS = 0.5
"""For the last answers of a server that is stopping."""

MOST_PENDING_CALLS = 3 * 20_000
"""All the long calls of a full gateway, which come at once after a restart: three for each of its streams."""

# Calls that a service has taken up have no limit here, in all or on one connection: the gateways' streams bound them.
_OPTIONS = (
    # Calls that wait to be taken up. gRPC cancels a growing share from the first limit on, and by default from 1,000.
    ("grpc.server.max_pending_requests", MOST_PENDING_CALLS),
    ("grpc.server.max_pending_requests_hard_limit", 2 * MOST_PENDING_CALLS),
    # Otherwise two servers could share a port without either being told.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", LARGEST_MESSAGE),
    ("grpc.http2.min_ping_interval_without_data_ms", 500),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.keepalive_timeout_ms", 10_000),
)


class RpcServer:
    def __init__(self, settings: ServiceSettings) -> None:
        self._name, self._address, self._tls = settings.name, settings.listen, settings.tls
        self._interceptor = AuthInterceptor(settings.caller_keys())
        # So that the streams of a caller who has silently gone are closed. One who is there pings first.
        pings = "grpc.keepalive_time_ms", round(settings.ping_seconds * 2500)
        self._server = aio.server(interceptors=[self._interceptor], options=(*_OPTIONS, pings))
        self._services = [health.SERVICE_NAME, reflection.SERVICE_NAME]

    def add_servicer(self, add: Callable[[Servicer, aio.Server], None], servicer: Servicer) -> None:
        add(servicer, self._server)
        name = add.__name__.removeprefix("add_").removesuffix("Servicer_to_server")
        self._services.append(f"fairtable_proto.v1.{name}")

    async def start(self) -> None:
        checks = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(checks, self._server)
        reflection.enable_server_reflection(self._services, self._server)
        for name in self._services:
            await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
        try:
            if self._tls:
                self._server.add_secure_port(self._address, self._tls.for_server())
            else:
                self._server.add_insecure_port(self._address)
        except RuntimeError:
            raise SystemExit(f"{self._name} cannot listen on {self._address}") from None
        await self._server.start()

    async def stop(self, grace: float | None) -> None:
        """Calls have `grace` seconds to end, and are then refused. With None, connections are closed at once."""
        if grace is None:
            await self._server.stop(None)
        else:
            refusing = asyncio.get_running_loop().call_later(grace, self._interceptor.refuse_waiting_calls)
            await self._server.stop(grace + SENDING_SECONDS)
            refusing.cancel()
        await self._interceptor.calls_ended()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    # All services stop at once, so a gateway's stream may well outlast its engine.
    if record.getMessage().endswith("due to server stop."):
        return False
    # gRPC means to pass over an answer whose caller has gone, but may hear of the failed write before the reason.
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, aio.InternalError) and str(error).startswith('Failed "execute_batch"'))


logging.getLogger("grpc._cython.cygrpc").addFilter(_is_worth_logging)
