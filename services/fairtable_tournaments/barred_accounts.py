"""Withdraws the entries of accounts that are banned or closed."""

from collections.abc import Iterable, Sequence
from weakref import WeakSet

from eventsourcing.persistence import Tracking
from grpc import aio

from fairtable_domain.barred import barred_among
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Event
from fairtable_runtime.retries import attempt
from fairtable_runtime.storage.event_store import EventStore
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.repository import TournamentRepository


class BarredAccountHandler:
    def __init__(self, store: EventStore, repository: TournamentRepository, accounts: aio.Channel) -> None:
        self._store, self._repository, self._accounts = store, repository, accounts
        self._checked: WeakSet[LiveTournament] = WeakSet()
        """Those that have had all their players checked, and have missed no fact since."""

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each tournament commits under its own lock, so the position follows. A fact heard twice changes nothing."""
        players = {player for fact in facts for player in fact.account_barred.players}
        for loaded in {*self._repository.open.values(), *self._checked}:
            await self._withdraw(loaded, players)
        await self._store.commit([], position)

    async def check(self, loaded: LiveTournament) -> bool:
        """Catches those who were barred while the tournament was over, or by an older release, which left no fact.

        False if it must be tried again.
        """
        if loaded not in self._checked and _is_on(loaded.live):
            with attempt(f"check the accounts in tournament {loaded.live.id}"):
                await self._withdraw(loaded, list(loaded.live.holders))
                if _is_on(loaded.live):
                    self._checked.add(loaded)
        return loaded in self._checked or not _is_on(loaded.live)

    async def _withdraw(self, loaded: LiveTournament, players: Iterable[str]) -> None:
        entered = [player for player in players if _active_entry(loaded.live, player)]
        for player, barring in (await barred_among(self._accounts, entered)).items():
            async with loaded.unit_of_work() as work:
                entrant = _active_entry(work.tournament, player)
                if entrant and not _withdrawn_since(loaded.events, entrant, barring.since):
                    work.add("withdrew", None, entrant=entrant.number, why=barring.why)
        if not _is_on(loaded.live):
            self._checked.discard(loaded)


def _is_on(tournament: Tournament) -> bool:
    return tournament.status in ("entry", "running")


def _active_entry(tournament: Tournament, player: str) -> Entrant | None:
    """Someone who has withdrawn may still be playing their last game."""
    entrant = tournament.entry_of(player)
    active = entrant and (entrant.out in (None, "waiting", "pending") or (entrant.out == "withdrawn" and entrant.table))
    return entrant if active and _is_on(tournament) else None


def _withdrawn_since(events: Sequence[Event], entrant: Entrant, at: int) -> bool:
    """If the host did so, and the entry is in again, that was a director's decision."""
    return any(
        event.type == "withdrew" and event.at >= at and not event.data["by"] and event.data["entrant"] == entrant.number
        for event in events
    )
