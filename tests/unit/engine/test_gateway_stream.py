from unittest.mock import Mock

import pytest
from grpc import aio

from fairtable_engine.gateways.stream import GatewayStream
from fairtable_proto.v1.engine_pb2 import LinkRequest


@pytest.mark.parametrize(("ending", "logged"), [(aio.BaseError("Server already stopped."), False), (KeyError(), True)])
async def test_a_stream_that_outlasts_its_server_is_no_fault(caplog, ending, logged):
    async def orders():
        yield LinkRequest()
        raise ending

    stream = GatewayStream(Mock(), Mock(), outages := Mock(), Mock(), Mock())
    assert not any([response.notices async for response in stream.serve(orders())])
    outages.disconnected.assert_called_once_with(stream)
    assert ("Traceback" in caplog.text) == logged
