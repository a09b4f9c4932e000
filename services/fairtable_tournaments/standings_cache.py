"""A tournament's standings, worked out once however many look, and off the event loop."""

from __future__ import annotations

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from fairtable_pairing.formats import format_of
from fairtable_pairing.scoresheet import Sheet
from fairtable_pairing.standings import Cell, Standing, crosstable
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log import cuts, stages
from fairtable_tournament_log.state import Tournament


@dataclass
class Scoreboard:
    """Of the whole tournament, or of one stage."""

    sheets: cuts.Sheets
    rows: dict[int, Standing]
    """In the order of rank."""
    seq: int = 0
    stages: list[Scoreboard] = field(default_factory=list)
    """Each stage's own, if this is the whole tournament's and it has got beyond its first."""
    eliminated: frozenset[int] = frozenset()
    furthest: dict[int, int] = field(default_factory=dict)
    """By entrant, the stage that they have reached, if it is not the first."""
    advance: int = 0
    """How many go through the next cut. 0 if there is none."""
    qualifies: dict[int, bool] = field(default_factory=dict)
    """For each who is in the present stage, whether they would go through that cut."""
    seeds_again: dict[int, list[int]] = field(default_factory=dict)
    """By later stage that has begun, the seeds that the results would give it now."""

    @property
    def sheet(self) -> Sheet:
        """That of the tie-breaks."""
        return self.sheets[0].sheet

    def of_stage(self, number: int) -> Scoreboard:
        """With 0, the whole tournament's."""
        if number > self.sheets[-1].stage.number:
            raise ApiError("not_found", f"stage {number} has not begun")
        return self.stages[number - 1] if number and self.stages else self

    @cached_property
    def lines(self) -> dict[int, int]:
        return {number: line for line, number in enumerate(self.rows, 1)}

    @cached_property
    def groups(self) -> dict[str, int]:
        """The size of each, from A on. It is empty unless this is the table of a stage with groups."""
        sizes = Counter(row.group or "" for row in self.rows.values())
        return (
            {}
            if "" in sizes or self.stages
            else dict(sorted(sizes.items(), key=lambda group: (len(group[0]), group[0])))
        )

    @cached_property
    def lines_by_group(self) -> dict[int, int]:
        """As `lines`, with each group's table after the one before."""
        turns: dict[str | None, int] = {name: turn for turn, name in enumerate(self.groups)}
        order = sorted(self.rows, key=lambda number: turns.get(self.rows[number].group, 0))
        return {number: line for line, number in enumerate(order, 1)}

    @cached_property
    def cells(self) -> dict[int, list[Cell]]:
        """With the tournament's own numbers of rounds and tables. A play-off's games earn nothing."""
        if len(self.sheets) == 1 and self.sheets[0].stage.is_first:
            return crosstable(self.sheet)
        rows: defaultdict[int, list[Cell]] = defaultdict(list)
        for stage, sheet in self.sheets:
            for entrant, cells in crosstable(sheet).items():
                rows[entrant] += [
                    replace(
                        cell,
                        round=stage.rounds_before + cell.round,
                        game=None if cell.game is None else stage.tables_before + cell.game,
                        points=0 if stage.play_off else cell.points,
                    )
                    for cell in cells
                ]
        return dict(rows)


def scoreboard(sheets: cuts.Sheets, advance: int = 0, seq: int = 0) -> Scoreboard:
    """Of the whole tournament."""
    played, present = [one for one in sheets if not one.stage.play_off], sheets[-1].sheet
    tables = [cuts.stage_standings(sheets, stage.number) for stage, _ in played]
    whole = Scoreboard(sheets, _by_entrant(cuts.event_standings(sheets)), seq, advance=advance)
    whole.eliminated = format_of(present).eliminated(present).union(whole.rows.keys() - played[-1].sheet.entrants)
    if advance:
        through = set(cuts.qualifiers(tables[-1], advance, whole.sheet.withdrawn))
        whole.qualifies = {row.entrant: row.entrant in through for row in tables[-1]}
    for stage, sheet in played[1:]:
        whole.furthest |= dict.fromkeys(sheet.entrants, stage.number)
        whole.seeds_again[stage.number] = cuts.seeds_again(sheets, stage)
    for (stage, _), rows in zip(played, tables, strict=True) if len(played) > 1 else ():
        own = [one for one in sheets if one.stage.number == stage.number]
        qualifies = whole.qualifies if stage is played[-1].stage else {}
        whole.stages.append(Scoreboard(own, _by_entrant(rows), furthest=whole.furthest, qualifies=qualifies))
    return whole


def next_advance(tournament: Tournament) -> int:
    following = stages.following(tournament)
    return following.advance if following and tournament.status == "running" and not tournament.cut_short else 0


def _by_entrant(rows: list[Standing]) -> dict[int, Standing]:
    return {row.entrant: row for row in rows}


class StandingsCache:
    def __init__(self) -> None:
        self._board: Scoreboard | None = None
        self._lock = asyncio.Lock()

    async def board(self, tournament: Tournament) -> Scoreboard:
        """At least as new as the call. Results that come in during one sum share the next."""
        wanted = tournament.last.seq
        async with self._lock:
            if self._board is None or self._board.seq < wanted:
                sheets, advance = tournament.sheets, next_advance(tournament)
                if self._board and (self._board.sheets, self._board.advance) == (sheets, advance):
                    self._board.seq = tournament.last.seq
                else:
                    self._board = await asyncio.to_thread(scoreboard, sheets, advance, tournament.last.seq)
            return self._board
