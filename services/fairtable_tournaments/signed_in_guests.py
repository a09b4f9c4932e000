"""Passes a guest's entries, their calendar and their seasons, to the account that they have signed in to."""

import contextlib
from collections.abc import Sequence

from eventsourcing.persistence import Tracking

from fairtable_proto.v1.facts_pb2 import Fact, GuestSignedIn
from fairtable_runtime.storage.event_store import EventStore
from fairtable_tournament_log.state import InvalidTransition
from fairtable_tournaments import table_sync
from fairtable_tournaments.calendars.addresses import CalendarAddresses
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.series.guest_accounts import GuestAccounts


class SignedInGuests:
    def __init__(
        self,
        store: EventStore,
        repository: TournamentRepository,
        engines: EngineClient,
        calendars: CalendarAddresses,
        accounts: GuestAccounts,
    ) -> None:
        self._store, self._repository, self._engines, self._calendars = store, repository, engines, calendars
        self._accounts = accounts

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("guest_signed_in")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each tournament commits under its own lock, so the position follows. A fact heard twice changes nothing."""
        for signed_in in (fact.guest_signed_in for fact in facts):
            await self._calendars.pass_on(signed_in.guest, signed_in.account.id)
            await self._accounts.note(signed_in.guest, signed_in.account.id)
            for loaded in list(self._repository.open.values()):
                if loaded.live.entry_of(signed_in.guest):
                    await self._move_entry(loaded, signed_in)
        await self._store.commit([], position)

    async def _move_entry(self, loaded: LiveTournament, signed_in: GuestSignedIn) -> None:
        async with loaded.unit_of_work() as work:
            entrant, account = work.tournament.entry_of(signed_in.guest), signed_in.account
            if entrant and work.tournament.status in ("entry", "running"):
                # An account that has an entry of its own here, or has been an arbiter, cannot take this one.
                with contextlib.suppress(InvalidTransition):
                    work.add("signed_in", account, entrant=entrant.number, player=account.id, guest=False)
        # The scheduler would do it too, but a moment after the player has come back to their table.
        await table_sync.send_orders(loaded.live, self._engines)
