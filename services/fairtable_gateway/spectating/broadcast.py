"""One tournament's broadcast. It asks as the public does, so it cannot know more than they may."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from typing import Any

import orjson

from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.spectating.broadcast_channel import BroadcastChannel
from fairtable_gateway.spectating.featured_game import FeaturedGame, contenders, followed
from fairtable_gateway.spectating.match_spectators import MatchSpectators, PublicFrame, SpectatorRegistry
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_proto.v1.tournaments_pb2 import GetBroadcastRequest
from fairtable_runtime.asyncutil import Notifier, monotonic
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc import ApiError, call

WAIT_MS, SECONDS = 25_000, 35
LAST_FRAMES_SECONDS = 1.0

BroadcastView = dict[str, Any]


async def fetch_broadcast_view(backends: Backends, id: str, unless: str = "") -> BroadcastView:
    request = GetBroadcastRequest(tournament=id, unless=unless, wait_ms=WAIT_MS)
    view: BroadcastView = orjson.loads((await call(backends.tournaments.GetBroadcast, request, SECONDS)).view)
    return view


class TournamentBroadcast:
    def __init__(self, backends: Backends, spectators: SpectatorRegistry, view: BroadcastView) -> None:
        self._backends, self._spectators, self.view = backends, spectators, view
        self._id: str = view["tournament"]["id"]
        self.channels: dict[str, BroadcastChannel] = {}
        self._featured, self._frame_arrived = FeaturedGame(), Notifier()
        self._subscriptions: dict[str, tuple[MatchSpectators, ExitStack]] = {}
        self.closing = ExitStack()
        self.closing.callback(self._subscribe_to, set())
        self.closing.callback(poll_while_watched(self._poll_view).cancel)
        self.closing.enter_context(spectators.viewer_counts.including(self._count, self._refresh))

    def channel(self, follow: str) -> BroadcastChannel:
        if follow not in self.channels:
            self.channels[follow] = BroadcastChannel(follow)
            self._refresh()
        return self.channels[follow]

    async def _poll_view(self) -> None:
        while True:
            try:
                view = await fetch_broadcast_view(self._backends, self._id, self.view["tag"])
            except ApiError as error:
                report_if_permanent(f"broadcast tournament {self._id}", error)
                await asyncio.sleep(0.5)
                continue
            await self._await_last_frames(view)
            self.view = view
            self._update_channels()
            # Each change sends the whole list, so in a large round changes are gathered.
            await asyncio.sleep(len(view["boards"]) / 250)

    async def _await_last_frames(self, view: BroadcastView) -> None:
        """The next round can be heard of before the last frames of this one."""
        staying = {board["match"] for board in view["boards"] if board["status"] == "playing"}
        ending = {board["match"] for board in self.view["boards"] if board["status"] == "playing"} - staying
        spectators = [self._subscriptions[match][0] for match in ending if match in self._subscriptions]
        until = monotonic() + LAST_FRAMES_SECONDS
        while (
            not all(each.newest and each.newest.complete for each in spectators) and (left := until - monotonic()) > 0
        ):
            await self._frame_arrived.wait(left)

    def _update_channels(self) -> None:
        view, boards = self.view, self.view["boards"]
        statuses = {
            match: spectators.newest.status
            for match, (spectators, _) in self._subscriptions.items()
            if spectators.newest
        }
        self._featured.choose(boards, statuses, monotonic())
        featured = self._featured.match
        shown = {c: followed(c.follow, boards, featured, c.boards) for c in self.channels.values()}
        wanted = {featured, *contenders(boards), *(board["match"] for some in shown.values() for board in some)}
        self._subscribe_to({match for match in wanted if match})
        newest = {match: spectators.newest for match, (spectators, _) in self._subscriptions.items()}
        for channel, its_boards in shown.items():
            channel.list_boards(view["tournament"], its_boards, newest)
            channel.publish_if_changed("featured", featured=featured)
            channel.publish_if_changed("standings", standings=view["standings"])

    def _subscribe_to(self, matches: set[str]) -> None:
        for match in self._subscriptions.keys() - matches:
            self._subscriptions.pop(match)[1].close()
        for match in matches - self._subscriptions.keys():
            subscription = ExitStack()
            self._subscriptions[match] = (
                subscription.enter_context(self._spectators.listening(match, self._on_frame)),
                subscription,
            )

    def _on_frame(self, match: str, frame: PublicFrame) -> None:
        for channel in self.channels.values():
            channel.publish_frame(match, frame)
        self._frame_arrived.notify()

    def _count(self) -> dict[str, int]:
        here: Counter[str] = Counter()
        for channel in self.channels.values():
            here.update(dict.fromkeys([self._id, *(channel.frames if channel.follow else ())], channel.viewers))
        return here

    def _refresh(self) -> None:
        self._update_channels()
        totals = self._spectators.viewer_counts.totals
        for channel in self.channels.values():
            matches = {match: totals[match] for match in channel.frames if totals[match]}
            channel.publish_if_changed("viewers", viewers={"tournament": max(totals[self._id], 1), "matches": matches})
