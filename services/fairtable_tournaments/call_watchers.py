"""Wakes only the players whose calls a commit changes, so that one result does not wake a thousand."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from fairtable_tournament_log.state import Tournament


class CallWatchers:
    def __init__(self) -> None:
        self._changes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def next_change(self, player: str) -> asyncio.Event:
        return self._changes.setdefault(player, asyncio.Event())

    def wake(self, player: str) -> None:
        if change := self._changes.pop(player, None):
            change.set()

    @contextmanager
    def changing(self, tournament: Tournament) -> Iterator[None]:
        before = self._situations(tournament)
        yield
        after = self._situations(tournament)
        for player in before.keys() | after.keys():
            if before.get(player) != after.get(player):
                self.wake(player)

    def _situations(self, tournament: Tournament) -> dict[str, object]:
        """By watching player, all that their calls are made from."""
        pause = tournament.paused_at and (tournament.paused_at, tournament.pause_reason, len(tournament.announcements))
        # An arena pairs all the time, and has no byes to tell of.
        round = tournament.traits.in_rounds and (len(tournament.rounds), tournament.busy)
        common = tournament.status, tournament.settings.name, round, pause
        found: dict[str, object] = {}
        for player in filter(self._changes.__contains__, (*tournament.holders, *tournament.staff)):
            entrant = tournament.entry_of(player)
            own = entrant and (entrant.out, entrant.start_number, entrant.table, entrant.table and entrant.table.match)
            found[player] = common, tournament.role_of(player), own, entrant and entrant.locked_out
        return found
