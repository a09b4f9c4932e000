"""One tournament's broadcast. It asks as the public does, so it cannot know more than they may."""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import orjson

from fairtable_gateway.spectating.broadcast_channel import BroadcastChannel
from fairtable_gateway.spectating.featured_game import FeaturedGame, contenders, followed
from fairtable_gateway.spectating.match_spectators import MatchSpectators, PublicFrame, SpectatorRegistry
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_proto.v1.tournaments_pb2 import GetBroadcastRequest
from fairtable_runtime.asyncutil import Notifier
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError

if TYPE_CHECKING:
    from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceAsyncStub

WAIT_MS, SECONDS = 25_000, 35
LAST_FRAMES_SECONDS = 1.0

BroadcastView = dict[str, Any]


async def fetch_broadcast_view(tournaments: "TournamentsServiceAsyncStub", id: str, unless: str = "") -> BroadcastView:
    request = GetBroadcastRequest(tournament=id, unless=unless, wait_ms=WAIT_MS)
    billing: BroadcastView = orjson.loads((await call(tournaments.GetBroadcast, request, SECONDS)).view)
    return billing


class TournamentBroadcast:
    def __init__(
        self, tournaments: "TournamentsServiceAsyncStub", spectators: SpectatorRegistry, billing: BroadcastView
    ) -> None:
        self._tournaments, self._galleries, self.billing = tournaments, spectators, billing
        self._id: str = billing["tournament"]["id"]
        self.channels: dict[str, BroadcastChannel] = {}
        self._feature, self._heard = FeaturedGame(), Notifier()
        self._tables: dict[str, tuple[MatchSpectators, ExitStack]] = {}
        self.closing = ExitStack()
        self.closing.callback(self._listen_to, set())
        self.closing.callback(poll_while_watched(self._keep_up).cancel)
        self.closing.enter_context(spectators.headcount.including(self._count, self._refresh))

    def channel(self, follow: str) -> BroadcastChannel:
        if follow not in self.channels:
            self.channels[follow] = BroadcastChannel(follow)
            self._refresh()
        return self.channels[follow]

    async def _keep_up(self) -> None:
        while True:
            try:
                billing = await fetch_broadcast_view(self._tournaments, self._id, self.billing["tag"])
            except ApiError as error:
                report_if_permanent(f"broadcast tournament {self._id}", error)
                await asyncio.sleep(0.5)
                continue
            await self._see_out(billing)
            self.billing = billing
            self._direct()
            # Each change sends the whole list, so in a large round changes are gathered.
            await asyncio.sleep(len(billing["boards"]) / 250)

    async def _see_out(self, billing: BroadcastView) -> None:
        """The next round can be heard of before the last frames of this one."""
        staying = {board["match"] for board in billing["boards"] if board["status"] == "playing"}
        ending = {board["match"] for board in self.billing["boards"] if board["status"] == "playing"} - staying
        spectators = [self._tables[match][0] for match in ending if match in self._tables]
        until = time.monotonic() + LAST_FRAMES_SECONDS
        while not all(g.newest and g.newest.complete for g in spectators) and (left := until - time.monotonic()) > 0:
            await self._heard.wait(left)

    def _direct(self) -> None:
        billing, boards = self.billing, self.billing["boards"]
        statuses = {match: gallery.newest.status for match, (gallery, _) in self._tables.items() if gallery.newest}
        self._feature.choose(boards, statuses, time.monotonic())
        featured = self._feature.match
        shown = {c: followed(c.follow, boards, featured, c.boards) for c in self.channels.values()}
        wanted = {featured, *contenders(boards), *(board["match"] for some in shown.values() for board in some)}
        self._listen_to({match for match in wanted if match})
        newest = {match: gallery.newest for match, (gallery, _) in self._tables.items()}
        for channel, its_boards in shown.items():
            channel.list_boards(billing["tournament"], its_boards, newest)
            channel.say("featured", featured=featured)
            channel.say("standings", standings=billing["standings"])

    def _listen_to(self, matches: set[str]) -> None:
        for match in self._tables.keys() - matches:
            self._tables.pop(match)[1].close()
        for match in matches - self._tables.keys():
            leaving = ExitStack()
            self._tables[match] = leaving.enter_context(self._galleries.listening(match, self._hear)), leaving

    def _hear(self, match: str, frame: PublicFrame) -> None:
        for channel in self.channels.values():
            channel.hear(match, frame)
        self._heard.notify()

    def _count(self) -> dict[str, int]:
        here: Counter[str] = Counter()
        for channel in self.channels.values():
            here.update(dict.fromkeys([self._id, *(channel.frames if channel.follow else ())], channel.viewers))
        return here

    def _refresh(self) -> None:
        self._direct()
        totals = self._galleries.headcount.totals
        for channel in self.channels.values():
            matches = {match: totals[match] for match in channel.frames if totals[match]}
            channel.say("viewers", viewers={"tournament": max(totals[self._id], 1), "matches": matches})
