import json
from importlib import import_module
from pkgutil import iter_modules

import pytest
from grpc import StatusCode, aio

from fairtable_proto import v1
from fairtable_proto.v1.dealer_pb2 import CommitRequest, CommitResponse
from fairtable_proto.v1.dealer_pb2_grpc import DealerServiceStub, add_DealerServiceServicer_to_server
from fairtable_runtime.rpc import permissions
from fairtable_runtime.rpc.auth_interceptor import AuthInterceptor
from fairtable_runtime.rpc.client import channel_to
from fairtable_runtime.rpc.service_auth import KINDS, CallerKeys, callers_file, issue_credentials


def test_every_rpc_in_the_protos_is_granted_once_and_nothing_else_is():
    files = [import_module(f"{v1.__name__}.{m.name}") for m in iter_modules(v1.__path__) if m.name.endswith("_pb2")]
    services = [service for file in files for service in file.DESCRIPTOR.services_by_name.values()]
    defined = [(service.name, method.name) for service in services for method in service.methods]
    rows = [(service, *row) for service, rows in permissions.GRANTS.items() for row in rows.items()]
    assert sorted((service, method) for service, _, methods in rows for method in methods.split()) == sorted(defined)
    assert {caller for _, callers, _ in rows for caller in callers.split()} <= set(KINDS)


async def test_an_rpc_is_refused_to_everyone_until_it_is_granted(tmp_path, monkeypatch):
    class Dealer:
        async def Commit(self, request, context):
            return CommitResponse()

        Shuffle = Reveal = Commit

    credentials = issue_credentials(tmp_path)
    server = aio.server(interceptors=[AuthInterceptor(CallerKeys(json.loads(callers_file(tmp_path).read_text())))])
    add_DealerServiceServicer_to_server(Dealer(), server)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    async with channel_to(address) as channel:

        def commit_as(kind):
            return DealerServiceStub(channel).Commit(CommitRequest(), metadata=credentials[kind].metadata_for("dealer"))

        assert await commit_as("engine") == CommitResponse()
        monkeypatch.delitem(permissions._CALLERS, "DealerService/Commit")
        for kind in KINDS:
            with pytest.raises(aio.AioRpcError) as refused:
                await commit_as(kind)
            assert refused.value.code() is StatusCode.PERMISSION_DENIED
    await server.stop(None)
