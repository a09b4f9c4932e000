import asyncio
import json
import socket

import psutil

from tests.support.people import play_out


async def test_a_viewer_who_stops_reading_is_dropped_and_resumes_while_the_others_play_on(platform, people):
    match, players = await people.table("bugrace", 4, options={"max_rounds": 8})
    loop, gateway = asyncio.get_running_loop(), psutil.Process(platform.processes()["gateway"]["pid"])
    with socket.socket() as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        slow.connect(("127.0.0.1", platform.port))
        slow.sendall(f"GET /api/v1/matches/{match}/feed HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        slow.setblocking(False)
        received = await loop.sock_recv(slow, 1)

        def held():
            return any(c.raddr and c.raddr.port == slow.getsockname()[1] for c in gateway.net_connections("tcp4"))

        async def keep_up():
            return [number async for number, _ in people.feed(match)]

        assert held()
        seen, last = await asyncio.gather(keep_up(), play_out(match, players))
        assert seen == list(range(1, last.seq + 1))
        async with asyncio.timeout(60):
            while held():
                await asyncio.sleep(0.25)
        while piece := await loop.sock_recv(slow, 65536):
            received += piece

    whole = [event for event in received.split(b"\n\n")[:-1] if b"data: " in event]
    had = [json.loads(event.partition(b"data: ")[2])["seq"] for event in whole]
    assert 0 < len(had) < last.seq
    assert had + [number async for number, _ in people.feed(match, had[-1])] == seen
