"""Who has a seat in which match. It only spares a call: the engine decides who gets a seat's frames."""

from typing import Annotated

from cachetools import FIFOCache

from fairtable_gateway.http.dependencies import Backends, component
from fairtable_gateway.matches.views import fetch_frame
from fairtable_proto.v1.common_pb2 import Player

MOST_SEATS = 20_000


class SeatCache:
    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._seated: FIFOCache[tuple[str, str], None] = FIFOCache(MOST_SEATS)

    def add(self, match: str, player: Player) -> None:
        self._seated[match, player.id] = None

    def forget(self, match: str, player: str) -> None:
        self._seated.pop((match, player), None)

    async def is_seated(self, match: str, player: Player | None) -> bool:
        if player and (match, player.id) in self._seated:
            return True
        return (await fetch_frame(self._backends, match, player))["you"] is not None


SeatsDep = Annotated[SeatCache, component(SeatCache)]
