"""One stream of a broadcast: every board, or the one that an overlay follows."""

import secrets
from collections.abc import Mapping
from typing import Any

import orjson

from fairtable_gateway.names.present_names import names_message
from fairtable_gateway.spectating.fanout import Fanout, Viewer
from fairtable_gateway.spectating.featured_game import Board
from fairtable_gateway.spectating.match_spectators import PublicFrame
from fairtable_gateway.spectating.socket_writer import Encoding, Message, SocketWriter
from fairtable_runtime.asyncutil import now

ALL_BOARDS_CAPACITY, ONE_BOARD_CAPACITY = 8 * 1024 * 1024, 256 * 1024
"""The bytes of messages from which a viewer can resume."""


class BroadcastChannel:
    def __init__(self, follow: str) -> None:
        self.follow, self.viewers = follow, 0
        self.boards: list[Board] = []
        self.frames: dict[str, PublicFrame | None] = {}
        """The newest of each board."""
        self.fanout: Fanout[Message] = Fanout(ONE_BOARD_CAPACITY if follow else ALL_BOARDS_CAPACITY)
        # A cursor from another channel, gateway or run must not be taken for one of ours.
        self._epoch = secrets.token_hex(6)
        self._published: dict[str, dict[str, Any]] = {}
        self._snapshots: dict[Encoding, tuple[tuple[int, int], bytes]] = {}

    def list_boards(self, tournament: object, boards: list[Board], newest: Mapping[str, PublicFrame | None]) -> None:
        self.boards = boards
        self.publish_if_changed("boards", tournament=tournament, boards=boards)
        self.frames = {match: self.frames.get(match) for board in boards if (match := board["match"])}
        for match, frame in self.frames.items():
            if frame is None and (first := newest.get(match)):
                self.publish_frame(match, first)
            elif frame and (renamed := newest.get(match)) and renamed is not frame and renamed.seq == frame.seq:
                self.frames[match] = renamed
                self._publish(names_message(renamed.text))

    def publish_if_changed(self, type: str, **fields: Any) -> None:
        if self._published.get(type) != fields:
            self._published[type] = fields
            self._publish(orjson.dumps({"type": type} | fields))

    def publish_frame(self, match: str, frame: PublicFrame) -> None:
        if match in self.frames:
            self.frames[match] = frame
            self._publish(frame.text)

    async def serve(self, writer: SocketWriter, cursor: str) -> None:
        fanout = self.fanout
        epoch, _, number = cursor.partition("-")
        ours = epoch == self._epoch and number.isascii() and number.isdigit() and int(number) <= fanout.end
        viewer: Viewer[Message] = Viewer(writer, int(number) if ours else -1)
        while True:
            if viewer.at < fanout.dropped:
                viewer.at = fanout.end
                await writer.write(self._snapshot(writer.encode))
            elif missed := fanout.after(viewer.at)[:1]:
                viewer.at += 1
                await writer.send(missed[0])
            else:
                await fanout.follow(viewer)

    def _publish(self, text: bytes) -> None:
        self.fanout.publish([self._numbered(text, self.fanout.end + 1)])

    def _numbered(self, text: bytes, number: int) -> Message:
        cursor = f"{self._epoch}-{number}".encode()
        return Message(b'%b,"cursor":"%b"}' % (text[:-1], cursor), b"id: %b\n" % cursor)

    def _snapshot(self, encode: Encoding) -> bytes:
        """Viewers who arrive together share one."""
        moment = self.fanout.end, now() // 100
        if (made := self._snapshots.get(encode)) is None or made[0] != moment:
            fields: dict[str, Any] = {"type": "snapshot", "now": now()}
            for published in self._published.values():
                fields |= published
            fields["frames"] = {match: orjson.Fragment(frame.text) for match, frame in self.frames.items() if frame}
            made = self._snapshots[encode] = moment, encode([self._numbered(orjson.dumps(fields), self.fanout.end)])
        return made[1]
