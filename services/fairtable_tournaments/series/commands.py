"""What every command to a series does before and after it adds its events."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, ParamSpec, Protocol, TypeVar

from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.asyncutil import detach
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.series.copier import Copier
from fairtable_tournaments.series.queries import SeriesQueries
from fairtable_tournaments.series.regulars import Regulars
from fairtable_tournaments.series.repository import Change, LiveSeries, SeriesRepository
from fairtable_tournaments.series.scheduler import SeriesScheduler
from fairtable_tournaments.series.table import Renamings

P = ParamSpec("P")
T = TypeVar("T")


class Command(Protocol):
    @property
    def series(self) -> str: ...

    @property
    def caller(self) -> Player: ...


def to_the_end(command: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """It goes on if its caller leaves, or memory could differ from the disk."""

    @wraps(command)
    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.shield(detach(command(*args, **kwargs)))

    return run


class SeriesCommands(SeriesQueries):
    def __init__(
        self,
        repository: SeriesRepository,
        regulars: Regulars,
        copier: Copier,
        scheduler: SeriesScheduler,
        renamings: Renamings,
    ) -> None:
        self._repository, self._regulars, self._renamings = repository, regulars, renamings
        self._copier, self._scheduler = copier, scheduler

    @asynccontextmanager
    async def _command(self, request: Command) -> AsyncIterator[Change]:
        async with self._changing(await self._repository.get(request.series), request.caller) as change:
            await self._check_director(change)
            yield change

    @asynccontextmanager
    async def _changing(self, live: LiveSeries, by: Player) -> AsyncIterator[Change]:
        async with self._repository.changing(live, by) as change:
            yield change
        if change.records:
            self._scheduler.look_at(live.series.id)
        if live.series.unfinished_copy:
            await self._copier.finish(live)

    async def _check_director(self, change: Change) -> None:
        if not (change.by and await self._repository.is_director(change.series, change.by.id)):
            raise ApiError("forbidden", "that is for the series' organiser, and the directors of its latest evening")

    async def _directed(self, tournament: str, caller: Player) -> LiveTournament:
        loaded = await self._repository.tournaments.get(tournament)
        loaded.require_director(caller.id)
        return loaded

    async def _answer(self, request: Command) -> bytes:
        return await self._view(await self._repository.get(request.series), request.caller.id)


def date_of(loaded: LiveTournament) -> int:
    """By which a tournament that joins a series takes its place among the evenings."""
    seen = loaded.public
    return int(seen.started_at or seen.written_settings["starts_at"] or seen.created.at)
