"""One stream of a broadcast: every board, or the one that an overlay follows."""

import secrets
from collections.abc import Mapping
from typing import Any

import orjson

from fairtable_gateway.spectating.fanout import Fanout, Viewer
from fairtable_gateway.spectating.featured_game import Board
from fairtable_gateway.spectating.match_spectators import PublicFrame
from fairtable_gateway.spectating.socket_writer import Encoding, Message, SocketWriter
from fairtable_runtime.asyncutil import now

ROOM_FOR_ALL, ROOM_FOR_ONE = 8 * 1024 * 1024, 256 * 1024
"""The bytes of messages from which a viewer can resume."""


class BroadcastChannel:
    def __init__(self, follow: str) -> None:
        self.follow, self.viewers = follow, 0
        self.boards: list[Board] = []
        self.frames: dict[str, PublicFrame | None] = {}
        """The newest of each board."""
        self.stage: Fanout[Message] = Fanout(ROOM_FOR_ONE if follow else ROOM_FOR_ALL)
        # A cursor from another channel, gateway or run must not be taken for one of ours.
        self._epoch = secrets.token_hex(6)
        self._said: dict[str, dict[str, Any]] = {}
        self._snapshots: dict[Encoding, tuple[tuple[int, int], bytes]] = {}

    def list_boards(self, tournament: object, boards: list[Board], newest: Mapping[str, PublicFrame | None]) -> None:
        self.boards = boards
        self.say("boards", tournament=tournament, boards=boards)
        self.frames = {match: self.frames.get(match) for board in boards if (match := board["match"])}
        for match, frame in self.frames.items():
            if frame is None and (first := newest.get(match)):
                self.hear(match, first)

    def say(self, type: str, **fields: Any) -> None:
        """Only if it is news."""
        if self._said.get(type) != fields:
            self._said[type] = fields
            self._show(orjson.dumps({"type": type} | fields))

    def hear(self, match: str, frame: PublicFrame) -> None:
        if match in self.frames:
            self.frames[match] = frame
            self._show(frame.text)

    async def serve(self, outlet: SocketWriter, cursor: str) -> None:
        stage = self.stage
        epoch, _, number = cursor.partition("-")
        ours = epoch == self._epoch and number.isascii() and number.isdigit() and int(number) <= stage.end
        viewer: Viewer[Message] = Viewer(outlet, int(number) if ours else -1)
        while True:
            if viewer.at < stage.forgotten:
                viewer.at = stage.end
                await outlet.write(self._snapshot(outlet.encode))
            elif missed := stage.after(viewer.at)[:1]:
                viewer.at += 1
                await outlet.send(missed[0])
            else:
                await stage.attend(viewer)

    def _show(self, text: bytes) -> None:
        self.stage.show([self._numbered(text, self.stage.end + 1)])

    def _numbered(self, text: bytes, number: int) -> Message:
        cursor = f"{self._epoch}-{number}".encode()
        return Message(b'%b,"cursor":"%b"}' % (text[:-1], cursor), b"id: %b\n" % cursor)

    def _snapshot(self, encode: Encoding) -> bytes:
        """A crowd that arrives together shares one."""
        moment = self.stage.end, now() // 100
        if (made := self._snapshots.get(encode)) is None or made[0] != moment:
            fields: dict[str, Any] = {"type": "snapshot", "now": now()}
            for said in self._said.values():
                fields |= said
            fields["frames"] = {match: orjson.Fragment(frame.text) for match, frame in self.frames.items() if frame}
            made = self._snapshots[encode] = moment, encode([self._numbered(orjson.dumps(fields), self.stage.end)])
        return made[1]
