"""Many viewers, and slow ones."""

import asyncio
import json
import socket
from unittest.mock import Mock

import psutil

from fairtable_gateway.http.server import TRANSPORT
from fairtable_gateway.spectating.fanout import WRITES_AT_A_TIME, Fanout, Viewer
from fairtable_gateway.spectating.socket_writer import Message, SocketWriter, for_sockets
from tests.support.people import play_out


async def test_a_frame_is_encoded_once_and_others_run_during_a_long_fan_out():
    fanout, written = Fanout(1000), []
    transport = Mock(is_closing=lambda: False, get_write_buffer_size=lambda: 0, write=written.append)
    viewers = [Viewer(SocketWriter({"type": "websocket", TRANSPORT: transport}), 0) for _ in range(500)]
    following = [asyncio.create_task(fanout.follow(viewer)) for viewer in viewers]
    await asyncio.sleep(0)
    fanout.publish([Message(b"{}")])
    while (before := len(written)) < len(viewers):
        await asyncio.sleep(0)
        assert len(written) - before <= WRITES_AT_A_TIME
    assert written[0] == for_sockets([Message(b"{}")])
    assert all(piece is written[0] for piece in written)
    fanout.close()
    for task in following:
        task.cancel()


async def test_a_fanout_keeps_only_its_newest_bytes():
    fanout = Fanout(1000)
    fanout.publish(Message(b"%0100d" % number) for number in range(1, 501))
    assert [int(message.text) for message in fanout.after(fanout.dropped)] == list(range(491, 501))
    fanout.close()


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


async def test_a_board_can_be_rewound_page_by_page(people):
    match, players = await people.table(options={"max_moves": 4})
    await play_out(match, players)
    pages = [(await people.http("GET", f"matches/{match}/frames?after={after}&limit=5")).body for after in (0, 5)]
    assert [page["more"] for page in pages] == [True, False]
    assert pages[0]["frames"] + pages[1]["frames"] == [frame async for _, frame in people.feed(match)]


async def test_a_players_overlay_shows_no_hand(people):
    match, (racer, _) = await people.table("bugrace")
    address = f"{people.url}/api/v1/matches/{match}/ws?after=3&public=true"
    async with people.session.ws_connect(address, headers={"Authorization": f"Bearer {racer.token}"}) as overlay:
        frame = await overlay.receive_json()
    assert (frame["you"], "pack" in frame["view"]) == (None, False)
    assert "pack" in (await racer.match(match)).view
