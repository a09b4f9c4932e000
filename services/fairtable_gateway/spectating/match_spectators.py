"""Spectators. A match has one subscription to the feed here, however many watch it and by whatever route."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

import orjson
from grpc import aio

from fairtable_gateway.http.dependencies import Backends, component
from fairtable_gateway.names.present_names import names_message
from fairtable_gateway.spectating.fanout import MESSAGES_A_WRITE, Fanout, Viewer
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_gateway.spectating.socket_writer import SOCKET_BUFFER, Message, SocketWriter
from fairtable_gateway.spectating.viewer_counts import ViewerCounts
from fairtable_proto.v1.feed_pb2 import GetFramesRequest, WatchRequest
from fairtable_runtime.rpc import auth_metadata, call

CAPACITY = 128 * 1024
"""The bytes of frames that are kept for one match. Older ones are fetched from the feed."""


@dataclass(frozen=True, slots=True)
class PublicFrame(Message):
    seq: int = 0
    status: str = ""
    players: frozenset[str] = frozenset()
    complete: bool = False
    cause: str = ""

    @classmethod
    def read(cls, frame: bytes) -> "PublicFrame":
        fields = orjson.loads(frame)
        seq, players = fields["seq"], frozenset(player["id"] for player in fields["players"] if player)
        return cls(frame, b"id: %d\n" % seq, seq, fields["status"], players, fields["complete"], fields["cause"])


Listener = Callable[[str, PublicFrame], None]


async def _with_present_names(backends: Backends, frames: Sequence[bytes]) -> list[PublicFrame]:
    return [PublicFrame.read(await backends.names.apply(frame)) for frame in frames]


class MatchSpectators:
    def __init__(self, backends: Backends, viewer_counts: ViewerCounts, match: str) -> None:
        self._backends, self._viewer_counts, self._match = backends, viewer_counts, match
        self.fanout: Fanout[PublicFrame] = Fanout(0)
        self.newest: PublicFrame | None = None
        self.opened = asyncio.Event()
        self.viewers = 0
        self.listeners: list[Listener] = []
        self.wanting_names: set[SocketWriter] = set()
        self.closing = ExitStack()
        self.closing.enter_context(backends.names.watching(self._newest_text, self._rename))
        self.closing.callback(self.fanout.close)
        self.closing.callback(poll_while_watched(self._subscribe).cancel)
        self.closing.enter_context(viewer_counts.including(lambda: {match: self.viewers}, self._publish_count))

    def _publish_count(self) -> None:
        if self.viewers:
            count = max(self.viewers, self._viewer_counts.totals[self._match])
            self.fanout.publish_count(Message(b'{"type":"viewers","viewers":%d}' % count, b"event: viewers\n"))

    def _newest_text(self) -> bytes:
        return self.newest.text if self.newest else b""

    def _rename(self) -> None:
        def renamed(frame: PublicFrame) -> PublicFrame:
            return replace(frame, text=self._backends.names.apply_known(frame.text))

        if self.newest and (newest := renamed(self.newest)) != self.newest:
            self.newest, message = newest, Message(names_message(newest.text))
            self.fanout.rewrite(renamed)
            for writer in self.wanting_names:
                if not writer.transport.is_closing() and writer.transport.get_write_buffer_size() < SOCKET_BUFFER:
                    writer.transport.write(writer.encode([message]))

    async def _subscribe(self) -> None:
        while True:
            request = WatchRequest(match=self._match, after=self.fanout.end, from_newest=self.newest is None)
            watch = self._backends.feed.Watch(request, metadata=auth_metadata("feed"), wait_for_ready=True)
            try:
                async for batch in watch:
                    self._publish(await _with_present_names(self._backends, batch.frames))
            except aio.AioRpcError:
                await asyncio.sleep(0.2)
            finally:
                watch.cancel()

    def _publish(self, frames: list[PublicFrame]) -> None:
        if self.newest is None:
            self.fanout.dropped = frames[0].seq - 1
            self.opened.set()
        self.fanout.capacity = CAPACITY if self.viewers else 0
        self.fanout.publish(frames)
        for frame in frames:
            self.newest = frame
            for listener in list(self.listeners):
                listener(self._match, frame)


class SpectatorRegistry:
    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._open: dict[str, MatchSpectators] = {}
        self.viewer_counts = ViewerCounts(self._backends)

    async def watch(self, match: str, viewer: Viewer[PublicFrame], wants_names: bool = False) -> PublicFrame:
        """Sends the frames of a match that exists, up to the one at which the viewer stops: that is given, unsent."""
        spectators = self._spectators_of(match)
        spectators.viewers += 1
        if wants_names:
            spectators.wanting_names.add(viewer.writer)
        try:
            await spectators.opened.wait()
            while True:
                if viewer.at >= spectators.fanout.end:
                    await spectators.fanout.follow(viewer)
                    continue
                for frame in await self._missed(match, spectators, viewer.at):
                    if viewer.stops_at and viewer.stops_at(frame):
                        return frame
                    await viewer.writer.send(frame)
                    viewer.at = frame.seq
        finally:
            spectators.viewers -= 1
            spectators.wanting_names.discard(viewer.writer)
            self._close_if_empty(match)

    @contextmanager
    def listening(self, match: str, listener: Listener) -> Iterator[MatchSpectators]:
        spectators = self._spectators_of(match)
        spectators.listeners.append(listener)
        try:
            yield spectators
        finally:
            spectators.listeners.remove(listener)
            self._close_if_empty(match)

    async def _missed(self, match: str, spectators: MatchSpectators, after: int) -> list[PublicFrame]:
        if after >= spectators.fanout.dropped:
            return spectators.fanout.after(after)
        request = GetFramesRequest(match=match, after=after, limit=MESSAGES_A_WRITE)
        return await _with_present_names(self._backends, (await call(self._backends.feed.GetFrames, request)).frames)

    def _spectators_of(self, match: str) -> MatchSpectators:
        if match not in self._open:
            self._open[match] = MatchSpectators(self._backends, self.viewer_counts, match)
        return self._open[match]

    def _close_if_empty(self, match: str) -> None:
        if not (spectators := self._open[match]).viewers and not spectators.listeners:
            self._open.pop(match).closing.close()


SpectatorsDep = Annotated[SpectatorRegistry, component(SpectatorRegistry)]
