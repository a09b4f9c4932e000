"""Opens the tables that other services ask for."""

from collections.abc import Sequence

from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import created_data
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import Tracking


class TableOpener:
    def __init__(self, engine: str, matches: MatchRepository) -> None:
        self._prefix, self._matches = engine.removeprefix("engine-") + "-", matches

    def wants(self, fact: Fact) -> bool:
        return fact.table_requested.match.startswith(self._prefix)

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        for fact in facts:
            request = fact.table_requested
            data = created_data(request.terms)
            if request.listed_from:
                data["listed_from"] = request.listed_from
            if not await self._exists(request.match):
                opened = await self._matches.prepare(request.match, data)
                await self._matches.create(opened, Tracking(position.application_name, fact.position))

    async def _exists(self, match: str) -> bool:
        try:
            await self._matches.get(match)
        except ApiError as error:
            if error.code != "no_such_match":
                raise
            return False
        return True
