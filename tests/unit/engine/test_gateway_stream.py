from unittest.mock import Mock

import pytest
from grpc import aio

from fairtable_engine.gateways.stream import GatewayStream
from fairtable_proto.v1.engine_pb2 import LinkRequest


@pytest.mark.parametrize(("ending", "logged"), [(aio.BaseError("Server already stopped."), False), (KeyError(), True)])
async def test_a_link_that_outlasts_its_server_is_no_fault(caplog, ending, logged):
    async def orders():
        yield LinkRequest()
        raise ending

    link = GatewayStream(Mock(), Mock(), timekeeper := Mock(), Mock(), Mock())
    assert not any([response.notices async for response in link.serve(orders())])
    timekeeper.unlinked.assert_called_once_with(link)
    assert ("Traceback" in caplog.text) == logged
