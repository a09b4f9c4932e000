"""How a route reaches the tournament that its path names."""

from typing import Annotated, Any

from fastapi import Depends, Response
from grpc import aio
from starlette.requests import HTTPConnection

from fairtable_gateway.http.dependencies import Backends, BackendsDep, CurrentPlayer, LimitsDep, OptionalPlayer, as_json
from fairtable_gateway.http.rate_limits import TOURNAMENT_COMMANDS, CallerLimits
from fairtable_gateway.http.revalidation import revalidated
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.client import Request, call

SECONDS = 35
"""A long wait for a change, or a turn behind the pairing of a large round."""


class TournamentReader:
    def __init__(self, id: str, backends: Backends, player: Player | None = None) -> None:
        self.id, self.rpc, self._names, self._player = id, backends.tournaments, backends.names, player

    async def read(self, method: "aio.UnaryUnaryMultiCallable[Request, Any]", request: Request) -> bytes:
        filled: Any = request
        filled.tournament, filled.reader = self.id, self._player.id if self._player else ""
        return bytes((await call(method, request, SECONDS)).view)

    async def view(self, method: "aio.UnaryUnaryMultiCallable[Request, Any]", request: Request) -> Response:
        return as_json(await self.read(method, request))

    async def tagged(self, connection: HTTPConnection, view: bytes) -> Response:
        """With an ETag and gzip. Present names go in first, so that a renaming changes the tag."""
        return await revalidated(connection, await self._names.apply(view))


class TournamentCaller(TournamentReader):
    def __init__(self, id: str, backends: Backends, player: Player, limits: CallerLimits) -> None:
        super().__init__(id, backends, player)
        self._caller, self._limits = player, limits

    async def send(self, method: "aio.UnaryUnaryMultiCallable[Request, Any]", command: Request) -> Response:
        self._limits.spend(TOURNAMENT_COMMANDS, self._caller.id)
        filled: Any = command
        filled.tournament = self.id
        filled.caller.CopyFrom(self._caller)
        return as_json((await call(method, command, SECONDS)).summary)


# FastAPI would build a class in a thread, so each is wrapped in a coroutine.
async def _reader(id: str, backends: BackendsDep, player: OptionalPlayer) -> TournamentReader:
    return TournamentReader(id, backends, player)


async def _caller(id: str, backends: BackendsDep, player: CurrentPlayer, limits: LimitsDep) -> TournamentCaller:
    return TournamentCaller(id, backends, player, limits)


ReaderDep = Annotated[TournamentReader, Depends(_reader)]
CallerDep = Annotated[TournamentCaller, Depends(_caller)]
