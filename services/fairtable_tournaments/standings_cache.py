"""The standings of a sheet, worked out once however many look, and off the event loop."""

import asyncio
from functools import cached_property

from fairtable_pairing.formats import format_of
from fairtable_pairing.scoresheet import Sheet
from fairtable_pairing.standings import Cell, crosstable, standings
from fairtable_tournament_log.state import Tournament


class Scoreboard:
    def __init__(self, sheet: Sheet, seq: int) -> None:
        self.sheet, self.seq = sheet, seq
        self.rows = {row.entrant: row for row in standings(sheet)}
        """In the order of rank."""
        self.eliminated = format_of(sheet).eliminated(sheet)

    @cached_property
    def cells(self) -> dict[int, list[Cell]]:
        return crosstable(self.sheet)


class StandingsCache:
    def __init__(self) -> None:
        self._board: Scoreboard | None = None
        self._lock = asyncio.Lock()

    async def board(self, tournament: Tournament) -> Scoreboard:
        """At least as new as the call. Results that come in during one sum share the next."""
        wanted = tournament.last.seq
        async with self._lock:
            if self._board is None or self._board.seq < wanted:
                if self._board and self._board.sheet == tournament.sheet:
                    self._board.seq = tournament.last.seq
                else:
                    self._board = await asyncio.to_thread(Scoreboard, tournament.sheet, tournament.last.seq)
            return self._board
