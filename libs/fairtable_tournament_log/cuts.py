"""Who goes through to the next stage, and the table of the whole tournament. Both follow from the stages' sheets."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from fairtable_pairing.qualifiers import seed_qualifiers
from fairtable_pairing.standings import Standing
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.stage import Stage, StageSheet

Sheets = Sequence[StageSheet]
"""Of the stages so far and their play-offs, in the order of play."""


def stage_standings(sheets: Sheets, number: int) -> list[Standing]:
    """One stage's own, with those who were level in the order that its play-offs gave."""
    own, *play_offs = (one for one in sheets if one.stage.number == number)
    rows = own.stage.standings(own.sheet)
    for stage, sheet in play_offs:
        places = defaultdict(lambda: len(rows), {row.entrant: row.rank for row in stage.standings(sheet)})
        for in_group, lines in _ties(rows):
            # A corrected result may have made others level too, and they had no part in the play-off.
            if stage.play_off and stage.play_off.level >= {rows[line].entrant for line in lines}:
                _part(rows, lines, in_group, places)
    return rows


def event_standings(sheets: Sheets) -> list[Standing]:
    """Those who went further come first. A row has the points of all their stages, and the first one's tie-breaks."""
    tables = [stage_standings(sheets, number) for number in range(1, sheets[-1].stage.number + 1)]
    if len(tables) == 1:
        return tables[0]
    rows, disqualified = {row.entrant: row for row in tables[0]}, sheets[0].sheet.disqualified
    points: Counter[int] = Counter()
    merits: dict[int, tuple[bool, int, int]] = {}
    for stages_behind, table in enumerate(reversed(tables)):
        for row in table:
            points[row.entrant] += row.points
            merits.setdefault(row.entrant, (row.entrant in disqualified, stages_behind, row.rank))
    ranks: dict[tuple[bool, int, int], int] = {}
    return [
        replace(rows[entrant], rank=ranks.setdefault(merits[entrant], place), points=points[entrant])
        for place, entrant in enumerate(sorted(merits, key=merits.__getitem__), 1)
    ]


def qualifiers(rows: Sequence[Standing], advance: int, withdrawn: Collection[int]) -> list[int]:
    """In the order of the rows. Whoever has left is passed over."""
    return [row.entrant for row in rows if row.entrant not in withdrawn][:advance]


def seeds(sheets: Sheets, through: Sequence[int], settings: TournamentSettings) -> list[int]:
    """Of the stage that follows `sheets`."""
    before = next(sheet for stage, sheet in reversed(sheets) if not stage.play_off)
    return seed_qualifiers(before, through, settings.plan)


def ties_at_the_line(rows: Sequence[Standing], advance: int, withdrawn: Collection[int]) -> list[list[int]]:
    """Each set of entrants who are level, and of whom only some would go through."""
    through = set(qualifiers(rows, advance, withdrawn))
    ties = ([rows[line].entrant for line in lines] for _, lines in _ties(rows))
    return [tie for tie in ties if len({entrant in through for entrant in tie if entrant not in withdrawn}) == 2]


def seeds_again(sheets: Sheets, stage: Stage) -> list[int]:
    """What the results as they are now would have given a stage that has begun. Who left later plays no part."""
    earlier = [
        StageSheet(one, replace(sheet, disqualified=stage.disqualified.intersection(sheet.entrants)))
        for one, sheet in sheets
        if one.number == stage.number - 1
    ]
    rows = stage_standings(earlier, stage.number - 1)
    return seeds(earlier, qualifiers(rows, stage.settings.advance, stage.withdrawn), stage.settings)


def _ties(rows: Sequence[Standing]) -> list[tuple[bool, list[int]]]:
    """For each: whether it is a rank within a group that is shared, and the lines. Those within groups come first."""
    lines: defaultdict[tuple[bool, str, int], list[int]] = defaultdict(list)
    for line, row in enumerate(rows):
        lines[True, "", row.rank].append(line)
        if row.group and row.group_rank:
            lines[False, row.group, row.group_rank].append(line)
    return [(not overall, tie) for (overall, *_), tie in sorted(lines.items()) if len(tie) > 1]


def _part(rows: list[Standing], lines: list[int], in_group: bool, places: defaultdict[int, int]) -> None:
    """Those on the `lines` change places, so that the lowest of `places` comes first."""
    tied = [rows[line] for line in lines]
    for line, before, row in zip(lines, tied, sorted(tied, key=lambda row: places[row.entrant]), strict=True):
        ahead = sum(places[other.entrant] < places[row.entrant] for other in tied)
        if in_group:
            rows[line] = replace(row, rank=before.rank, group_rank=(row.group_rank or 0) + ahead)
        else:
            rows[line] = replace(row, rank=row.rank + ahead)
