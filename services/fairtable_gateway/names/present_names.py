"""What everyone is called now. Services keep the names that were signed, and the gateway replaces them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

import orjson
from grpc import aio

from fairtable_domain.present_names import tournaments_in, with_present_names
from fairtable_domain.renamings import Renamings
from fairtable_gateway.names.given_names import GivenNames
from fairtable_runtime.cancellation import run_together

MOST_SEARCHED = 20
"""With more changes than this at once, it is cheaper to refresh every watcher than to find which they concern."""


class PresentNames:
    def __init__(self, accounts: aio.Channel, tournaments: aio.Channel) -> None:
        self.renamings, self.given = Renamings(accounts), GivenNames(tournaments, self._tell_watchers)
        self._watchers: dict[Callable[[], None], Callable[[], bytes]] = {}

    async def follow(self) -> None:
        await run_together(self.renamings.follow(self._tell_watchers), self.given.follow())

    def name_of(self, player: str, tournament: str | None) -> str | None:
        """None if it is the one that they sat down with."""
        renaming = self.renamings.by_player.get(player)
        if tournament and (given := self.given.known(tournament).get(player)):
            return given.unless_overruled(renaming)
        return renaming.name if renaming else None

    def apply_known(self, text: bytes) -> bytes:
        """For JSON that must not wait. If a tournament's names are not known yet, watchers are told once they are."""
        return with_present_names(text, self.name_of)

    async def apply(self, text: bytes) -> bytes:
        if tournaments := tournaments_in(text):
            await self.given.load(tournaments)
        return self.apply_known(text)

    @contextmanager
    def watching(self, frame: Callable[[], bytes], refresh: Callable[[], None]) -> Iterator[None]:
        """Calls `refresh` whenever a name in what `frame` gives may have changed."""
        self._watchers[refresh] = frame
        try:
            yield
        finally:
            del self._watchers[refresh]

    def _tell_watchers(self, players_or_tournaments: Collection[str]) -> None:
        ids = [id.encode() for id in players_or_tournaments]
        for refresh, frame in list(self._watchers.items()):
            if (text := frame()) and (len(ids) > MOST_SEARCHED or any(id in text for id in ids)):
                refresh()


def names_message(frame: bytes) -> bytes:
    """Tells a stream's reader what the players in the frames that they already have are called now."""
    fields = orjson.loads(frame)
    names = {player["id"]: player["name"] for player in fields["players"] if player}
    return orjson.dumps({"type": "names", "match": fields["id"], "names": names})
