"""One frame to many viewers."""

import asyncio
from unittest.mock import Mock

from fairtable_gateway.http.server import TRANSPORT
from fairtable_gateway.spectating.fanout import WRITES_AT_A_TIME, Fanout, Viewer
from fairtable_gateway.spectating.socket_writer import Message, SocketWriter, for_sockets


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
