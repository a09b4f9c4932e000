"""Passes a guest's seats to the account that they have signed in to. A tournament's seats follow their entries."""

from collections.abc import Sequence
from functools import partial

from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.facts_pb2 import Fact, GuestSignedIn
from fairtable_runtime.storage import EventStore, Tracking


class SignedInGuests:
    def __init__(
        self, store: EventStore, matches: MatchRepository, handler: CommandHandler, outages: OutageTracker
    ) -> None:
        self._store, self._matches, self._handler, self._outages = store, matches, handler, outages

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("guest_signed_in")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each match commits under its own lock, so the position follows. A fact heard twice changes nothing."""
        await self._matches.all_loaded.wait()
        for fact in facts:
            move = partial(_move_seat, signed_in=fact.guest_signed_in)
            for match in [match for match, live in self._matches.open.items() if move(live)]:
                await self._handler.handle_order(match, self._outages.last_contact, move)
        await self._store.commit([], position)


def _move_seat(live: LiveMatch, signed_in: GuestSignedIn) -> list[NewEvent]:
    match, account = live.match, signed_in.account
    if match.result or match.terms.tournament:
        return []
    holders = match.holders
    if signed_in.guest not in holders or account.id in holders:
        return []
    taker = {"seat": holders.index(signed_in.guest), "player": account.id, "name": account.name}
    return [NewEvent("reassigned", taker | {"by": "host", "why": "signed_in"})]
