import asyncio
import ssl
from urllib.parse import urlparse

from nats.aio.transport import TcpTransport

import fairtable_runtime.messaging.nats  # noqa: F401
from fairtable_cli.cluster_secrets.ca import Authority, new_key


async def test_a_bus_that_closes_its_tls_connection_leaves_no_riddle_in_the_log(tmp_path, caplog):
    authority, key = Authority(new_key()), new_key()
    (own := tmp_path / "tls.pem").write_bytes(key + authority.certify(key, "nats", ["nats"]))
    serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    serving.load_cert_chain(own)
    trusting = ssl.create_default_context(cadata=authority.own_certificate().decode())
    accepted = asyncio.Queue()
    async with await asyncio.start_server(lambda _, w: accepted.put_nowait(w), "127.0.0.1", 0, ssl=serving) as server:
        transport = TcpTransport()
        await transport.connect(urlparse(f"nats://127.0.0.1:{server.sockets[0].getsockname()[1]}"), 4096, 30)
        await transport.connect_tls("nats", trusting, 4096, 30)
        (await accepted.get()).close()
        assert await transport.readline() == b""
        transport.close()
    assert not caplog.messages
