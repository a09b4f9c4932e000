"""What every command does before and after it adds its events."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Protocol

from grpc import aio

from fairtable_domain.display_names import tidy_text
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceServicer
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_tournament_log import reducer
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.live_tournament import UnitOfWork, author
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.scheduler import hold_if_start_was_missed
from fairtable_tournaments.views import as_json, summary


class Command(Protocol):
    @property
    def tournament(self) -> str: ...

    @property
    def caller(self) -> Player: ...


class CommandRpcs(TournamentsServiceServicer):
    def __init__(
        self,
        repository: TournamentRepository,
        accounts: aio.Channel,
        review: aio.Channel,
        engines: EngineClient,
        consumers: Mapping[str, Consumer],
    ) -> None:
        self._repository, self._accounts, self._engines, self._consumers = repository, accounts, engines, consumers
        self._review = review

    @asynccontextmanager
    async def _command(
        self, request: Command, event: str, entrant: int | None = None, player: str = ""
    ) -> AsyncIterator[UnitOfWork]:
        """The right to add that type of event is checked first, so a stranger learns nothing and costs nothing."""
        async with (await self._repository.get(request.tournament)).unit_of_work() as work:
            about = {"by": author(request.caller), "entrant": entrant, "player": player or None}
            reducer.check_right(work.tournament, event, about)
            hold_if_start_was_missed(work)
            yield work

    async def _catch_up(self) -> None:
        """So that the log has every result and ruling that an engine has acknowledged."""
        await asyncio.gather(*(consumer.catch_up() for consumer in self._consumers.values()))

    async def _summary(self, request: Command) -> bytes:
        return as_json(await summary.summary(await self._repository.get(request.tournament), request.caller.id))


def reason(why: str) -> dict[str, str]:
    """For an event whose reason is optional."""
    return {"why": tidy_text(why)} if why else {}
