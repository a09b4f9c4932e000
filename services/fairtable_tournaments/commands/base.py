"""What every command does before and after it adds its events."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Protocol

from grpc import aio

from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_tournament_log import reducer
from fairtable_tournaments.live_tournament import UnitOfWork, author
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views import as_json, summary


class Command(Protocol):
    @property
    def tournament(self) -> str: ...

    @property
    def caller(self) -> Player: ...


class CommandRpcs(TournamentsServiceServicer):
    def __init__(
        self, repository: TournamentRepository, accounts: aio.Channel, engines: Mapping[str, Consumer]
    ) -> None:
        self._repository, self._accounts, self._engines = repository, accounts, engines

    @asynccontextmanager
    async def _command(self, request: Command, event: str, entrant: int | None = None) -> AsyncIterator[UnitOfWork]:
        """The right to add that type of event is checked first, so a stranger learns nothing and costs nothing."""
        async with (await self._repository.get(request.tournament)).unit_of_work() as work:
            reducer.check_right(work.tournament, event, {"by": author(request.caller), "entrant": entrant})
            yield work

    async def _summary(self, request: Command) -> bytes:
        return as_json(await summary.summary(await self._repository.get(request.tournament), request.caller.id))
