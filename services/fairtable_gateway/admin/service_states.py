"""How each service is, as far as a gateway may know."""

import asyncio
from typing import Any

from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from fairtable_api.admin import ServiceState
from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1.status_pb2 import GetStatusResponse
from fairtable_proto.v1.store_pb2 import ReportStatusRequest
from fairtable_proto.v1.store_pb2_grpc import StoreServiceStub
from fairtable_runtime.observability.troubles import troubles_of
from fairtable_runtime.rpc import ApiError, call

ANSWER_SECONDS = 3


async def service_states(backends: Backends) -> list[ServiceState]:
    answers = await asyncio.gather(*(_ask(backends, name) for name in backends.channels))
    statuses: dict[str, GetStatusResponse | str] = {"gateway": await backends.own_status()}
    statuses.update(zip(backends.channels, answers, strict=True))
    return [_state(name, status, troubles_of(status, statuses)) for name, status in statuses.items()]


async def _ask(backends: Backends, name: str) -> GetStatusResponse | str:
    channel = backends.channels[name]
    try:
        # A gateway's pass opens nothing at the dealer, but a health check needs none.
        if name == "dealer":
            health: Any = HealthStub(channel)
            await call(health.Check, HealthCheckRequest(), ANSWER_SECONDS, wait_for_ready=False)
            return GetStatusResponse()
        asking = call(
            StoreServiceStub(channel).ReportStatus, ReportStatusRequest(), ANSWER_SECONDS, wait_for_ready=False
        )
        return (await asking).status
    except ApiError as refused:
        return "not answering" if refused.code == "unavailable" else refused.detail


def _state(name: str, status: GetStatusResponse | str, troubles: dict[str, str]) -> ServiceState:
    known = GetStatusResponse() if isinstance(status, str) else status
    return ServiceState.model_validate(
        {
            "name": name,
            "troubles": [{"kind": kind, "detail": detail} for detail, kind in troubles.items()],
            "version": known.version or None,
            "since": known.since or None,
            "events": known.log_end,
            "counts": dict(sorted(known.counts.items())),
            "missing_game": known.missing_game or None,
        }
    )
