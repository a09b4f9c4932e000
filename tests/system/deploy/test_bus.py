import asyncio

import nats
import pytest

from fairtable_runtime.messaging.nats import STREAM
from fairtable_runtime.messaging.nats_config import authorization
from fairtable_runtime.rpc.service_auth import ServiceCredentials
from tests.support import servers


@pytest.fixture
def bus(tmp_path):
    credentials = ServiceCredentials("engine", bytes(32))
    with servers.nats(tmp_path / "nats", authorization({"engine": credentials})) as url:
        yield {"servers": url, "user": "engine", "password": credentials.bus_password}


async def test_a_service_can_use_the_stream_but_not_alter_it_or_make_another(bus):
    refusals = asyncio.Queue()
    async with await nats.connect(**bus, error_cb=refusals.put) as client:
        stream = client.jetstream(timeout=30)
        await stream.add_stream(name=STREAM, subjects=["fairtable.facts.>"])
        heard = await stream.subscribe("fairtable.facts.engine.engine-boop-0", ordered_consumer=True)
        await stream.publish("fairtable.facts.engine.engine-boop-0", b"fact")
        assert (await heard.next_msg(30)).data == b"fact"
        assert len(await stream.consumers_info(STREAM)) == 1
        for call in (f"UPDATE.{STREAM}", f"PURGE.{STREAM}", f"DELETE.{STREAM}", "CREATE.OTHER"):
            await client.publish(f"$JS.API.STREAM.{call}", b"{}")
            assert call.lower() in str(await asyncio.wait_for(refusals.get(), 30)).lower()
