"""Notes since when each game has been taken away, so that its tournaments get that time back as an outage."""

from collections.abc import Iterable

from fairtable_runtime.storage import EventStore, Tracking


class GameAbsences:
    """A position can only grow, so an absence is open while its start is later than the game's last return."""

    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def open_among(self, games: Iterable[str]) -> dict[str, int]:
        """By game, when it began."""
        began = {game: await self._store.position(f"game-gone {game}") for game in games}
        return {game: at for game, at in began.items() if at > await self._store.position(f"game-back {game}")}

    async def begin(self, game: str, at: int) -> None:
        if not await self.open_among([game]):
            start = max(at, await self._store.position(f"game-back {game}") + 1)
            await self._store.commit([], Tracking(f"game-gone {game}", start))

    async def end(self, game: str) -> None:
        for began in (await self.open_among([game])).values():
            await self._store.commit([], Tracking(f"game-back {game}", began))
