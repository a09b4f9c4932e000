import sqlite3

import pytest
from eventsourcing.persistence import OperationalError

from fairtable_proto.v1.status_pb2 import GetStatusRequest
from fairtable_proto.v1.status_pb2_grpc import StatusServiceStub
from fairtable_runtime.storage import health
from tests.support.platform import until
from tests.support.rpc import call_service

ENGINE = "engine-boop-0"


@pytest.mark.services("gateway", "accounts", ENGINE)
async def test_a_full_disk_fails_readiness_before_anybody_moves_and_until_there_is_space(platform, people, monkeypatch):
    def refuse(*_):
        raise OperationalError(sqlite3.OperationalError("database or disk is full"))

    async def readiness(query=""):
        return (await people.http("GET", f"/readyz{query}")).body.get("detail", "ready")

    async def says(expected):
        return await readiness() == expected

    monkeypatch.setattr(health, "FRESH_SECONDS", 0)
    await until(lambda: says("ready"))
    store = platform._running[ENGINE][0]._store
    with monkeypatch.context() as full:
        full.setattr(store._recorder, "write", refuse)
        await until(lambda: says(f"the disk is full: {ENGINE}"))
        assert await readiness("?stores=false") == "ready"
        status = await call_service(platform, ENGINE, StatusServiceStub, "GetStatus", GetStatusRequest(), "operator")
        assert (status.store_failing, status.store_trouble) == (True, "the disk is full")
    # Nobody asks and nobody writes, yet the clocks must run again.
    await until(lambda: not store.failing)
    assert await readiness() == "ready"
    assert (store.end, await store.scan("trial")) == (0, [])
