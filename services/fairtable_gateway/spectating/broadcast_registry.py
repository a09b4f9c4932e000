"""The broadcasts that are running. A channel outlives its last viewer for a while, so that they can resume."""

import asyncio
from typing import Annotated

from fairtable_gateway.http.dependencies import Backends, component
from fairtable_gateway.spectating.broadcast import BroadcastView, TournamentBroadcast, fetch_broadcast_view
from fairtable_gateway.spectating.match_spectators import SpectatorRegistry
from fairtable_gateway.spectating.socket_writer import SocketWriter

LINGER = 120
MOST_LINGERING = 256


class BroadcastRegistry:
    def __init__(self, backends: Backends, spectators: SpectatorRegistry) -> None:
        self._backends, self._spectators = backends, spectators
        self._broadcasts: dict[str, TournamentBroadcast] = {}
        self._lingering: dict[tuple[str, str], asyncio.TimerHandle] = {}

    async def view_of(self, id: str) -> BroadcastView:
        """Refuses a tournament that does not exist."""
        broadcast = self._broadcasts.get(id)
        return broadcast.view if broadcast else await fetch_broadcast_view(self._backends, id)

    async def serve(self, view: BroadcastView, follow: str, cursor: str, writer: SocketWriter) -> None:
        id = view["tournament"]["id"]
        if id not in self._broadcasts:
            self._broadcasts[id] = TournamentBroadcast(self._backends, self._spectators, view)
        channel = self._broadcasts[id].channel(follow)
        if timer := self._lingering.pop((id, follow), None):
            timer.cancel()
        channel.viewers += 1
        try:
            await channel.serve(writer, cursor)
        finally:
            channel.viewers -= 1
            if not channel.viewers:
                self._lingering[id, follow] = asyncio.get_running_loop().call_later(LINGER, self._close, id, follow)
                if len(self._lingering) > MOST_LINGERING:
                    self._close(*next(iter(self._lingering)))

    def _close(self, id: str, follow: str) -> None:
        self._lingering.pop((id, follow)).cancel()
        broadcast = self._broadcasts[id]
        broadcast.channels.pop(follow).fanout.close()
        if not broadcast.channels:
            self._broadcasts.pop(id).closing.close()


BroadcastsDep = Annotated[BroadcastRegistry, component(BroadcastRegistry)]
