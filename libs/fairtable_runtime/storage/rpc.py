"""Lets a gateway's readiness probe ask whether a store takes writes, and its admin page how the service is."""

from collections.abc import Awaitable, Callable
from typing import Any

from fairtable_proto.v1.status_pb2 import GetStatusResponse
from fairtable_proto.v1.store_pb2 import (
    CheckStoreRequest,
    CheckStoreResponse,
    ReportStatusRequest,
    ReportStatusResponse,
)
from fairtable_proto.v1.store_pb2_grpc import StoreServiceServicer
from fairtable_runtime.storage.event_store import EventStore


class StoreRpc(StoreServiceServicer):
    def __init__(self, store: EventStore, status: Callable[[], Awaitable[GetStatusResponse]]) -> None:
        self._store, self._status = store, status

    async def CheckStore(self, request: CheckStoreRequest, context: Any) -> CheckStoreResponse:
        await self._store.check()
        return CheckStoreResponse(trouble=self._store.health.trouble)

    async def ReportStatus(self, request: ReportStatusRequest, context: Any) -> ReportStatusResponse:
        return ReportStatusResponse(status=await self._status())
