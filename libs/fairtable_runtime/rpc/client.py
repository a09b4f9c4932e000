"""Calls to another service: each has a deadline, and each failure is an `ApiError`."""

import asyncio
from contextvars import ContextVar
from typing import TypeVar

import grpc
from grpc import aio

from fairtable_proto.v1.common_pb2 import Refusal
from fairtable_runtime.cancellation import keeping_cancellation
from fairtable_runtime.observability import tracing
from fairtable_runtime.rpc.errors import ApiError, unavailable
from fairtable_runtime.rpc.service_auth import ServiceCredentials, kind_of
from fairtable_runtime.rpc.tls import Tls

Request = TypeVar("Request")
Response = TypeVar("Response")

DEADLINE = 5.0
ERROR_TRAILER = "fairtable-refusal-bin"
LARGEST_MESSAGE = 64 * 1024 * 1024

_CHANNEL_OPTIONS = (
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 300),
    ("grpc.max_receive_message_length", LARGEST_MESSAGE),
    ("grpc.enable_http_proxy", 0),
    ("grpc.keepalive_timeout_ms", 3000),
    ("grpc.http2.ping_timeout_ms", 3000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    # A name may lead to a standby that has just taken over. The second is how long a connection may take to open.
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.min_reconnect_backoff_ms", 2000),
)

_credentials: ContextVar[ServiceCredentials] = ContextVar("credentials")


def set_credentials(credentials: ServiceCredentials) -> None:
    """Whose pass goes with the calls of this task, and of every task that it starts from now on."""
    _credentials.set(credentials)


def auth_metadata(api: str) -> tuple[tuple[str, str], ...]:
    return _credentials.get().metadata_for(api)


def channel_to(address: str, tls: Tls | None = None, peer: str = "", ping_seconds: float = 2) -> aio.Channel:
    """`HOST:PORT`, or IPv4 addresses with ports joined by `|`. The first that answers is used until it fails."""
    target = f"ipv4:{address.replace('|', ',')}" if "|" in address else address
    # A stream has no deadline, so pings are what notice a peer that has silently gone.
    options = (*_CHANNEL_OPTIONS, ("grpc.keepalive_time_ms", round(ping_seconds * 1000)))
    if tls:
        # A certificate names a kind of service, wherever it runs.
        named = ("grpc.ssl_target_name_override", kind_of(peer or address.partition(":")[0]))
        return aio.secure_channel(target, tls.for_channel(), options=(*options, named))
    return aio.insecure_channel(target, options=options)


async def call(
    method: "aio.UnaryUnaryMultiCallable[Request, Response]",
    request: Request,
    seconds: float = DEADLINE,
    wait_for_ready: bool = True,
) -> Response:
    """By default it waits, within its deadline, for a service that is restarting."""
    service = type(request).__module__.rpartition(".")[2].removesuffix("_pb2")
    metadata = (
        (*auth_metadata(service), (tracing.HEADER, trace)) if (trace := tracing.current()) else auth_metadata(service)
    )
    try:
        with keeping_cancellation():
            return await method(request, timeout=seconds, metadata=metadata, wait_for_ready=wait_for_ready)
    except asyncio.CancelledError:
        # gRPC reports a channel that was closed under a call in the same way as our own cancellation.
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise unavailable("this server") from None
    except aio.AioRpcError as error:
        if isinstance(trailer := (error.trailing_metadata() or aio.Metadata()).get(ERROR_TRAILER), bytes):
            raise ApiError.from_message(Refusal.FromString(trailer)) from None
        if error.code() is grpc.StatusCode.UNKNOWN:
            raise ApiError("internal", f"the {service} service failed; its log says why") from None
        raise unavailable(f"the {service} service") from None
