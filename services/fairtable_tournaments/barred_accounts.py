"""Withdraws the entries of accounts that are banned or closed."""

import asyncio
from collections.abc import Iterable, Sequence

from eventsourcing.persistence import Tracking
from grpc import aio

from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Event
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc.client import call
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import EventStore
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository

RETRY_SECONDS = 2


class BarredAccountHandler:
    def __init__(self, store: EventStore, repository: TournamentRepository, accounts: aio.Channel) -> None:
        self._store, self._repository, self._accounts = store, repository, AccountsServiceStub(accounts)

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each tournament commits under its own lock, so the position follows. A fact heard twice changes nothing."""
        for fact in facts:
            for loaded in list(self._repository.open.values()):
                await self._withdraw(loaded, fact.account_barred.players, fact.at)
        await self._store.commit([], position)

    async def check_older_tournaments(self) -> None:
        """Those that name no version of their rules were begun when a ban or a closing had no fact."""
        unchecked = [each for each in self._repository.open.values() if "rules_version" not in each.live.created.data]
        while unchecked:
            for loaded in list(unchecked):
                with attempt(f"check the accounts in tournament {loaded.live.id}"):
                    await self._withdraw(loaded, list(loaded.live.holders), 0)
                    unchecked.remove(loaded)
            await asyncio.sleep(RETRY_SECONDS)

    async def _withdraw(self, loaded: LiveTournament, players: Iterable[str], barred_at: int) -> None:
        for player in players:
            if _active_entry(loaded.live, player) and (why := await self._why_barred(player)):
                async with loaded.unit_of_work() as work:
                    entrant = _active_entry(work.tournament, player)
                    if entrant and not _withdrawn_since(loaded.events, entrant, barred_at):
                        work.add("withdrew", None, entrant=entrant.number, why=why)

    async def _why_barred(self, player: str) -> str | None:
        """As things stand now: the ban that a fact tells of may have been lifted since."""
        try:
            profile = await call(self._accounts.GetProfile, GetProfileRequest(player=player))
        except ApiError as error:
            if error.code != "no_such_player":
                raise
            return None
        return "account_closed" if profile.closed else "banned" if profile.banned else None


def _active_entry(tournament: Tournament, player: str) -> Entrant | None:
    entrant = tournament.entry_of(player)
    return entrant if entrant and not entrant.out and tournament.status in ("entry", "running") else None


def _withdrawn_since(events: Sequence[Event], entrant: Entrant, at: int) -> bool:
    """If the host did so, and the entry is in again, that was a director's decision."""
    return any(
        event.type == "withdrew" and event.at >= at and not event.data["by"] and event.data["entrant"] == entrant.number
        for event in events
    )
