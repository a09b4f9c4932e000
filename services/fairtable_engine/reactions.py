"""Opens the tables that other services ask for, and closes a queue's table that a player has given up."""

from collections.abc import Sequence
from functools import partial

from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.match_setup import created_data
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import Tracking


class TableOpener:
    def __init__(self, engine: str, matches: MatchRepository, handler: CommandHandler, outages: OutageTracker) -> None:
        self._handler, self._outages = handler, outages
        self._prefix, self._matches = engine.removeprefix("engine-"), matches

    def wants(self, fact: Fact) -> bool:
        return (fact.table_requested.match or fact.seat_given_up.match).rpartition("-")[0] == self._prefix

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        for fact in facts:
            if (given_up := fact.seat_given_up).match:
                # Heard twice it changes nothing, so it needs no position.
                if given_up.match in self._matches.open:
                    close = partial(_close_if_absent, player=given_up.player)
                    await self._handler.handle_order(given_up.match, self._outages.last_contact, close)
                continue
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


def _close_if_absent(live: LiveMatch, player: str) -> list[NewEvent]:
    if live.match.status != "seating" or live.match.seat_of(player) is not None:
        return []
    return [NewEvent("ended", {"places": None, "reason": "abandoned", "by": player, "why": "left"})]
