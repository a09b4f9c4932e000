"""The empty bracket: which ties there are, and where each gets its players."""

from dataclasses import dataclass
from typing import Literal

from fairtable_pairing.seating import table_sizes

Side = Literal["winners", "losers", "final", "third"]

GRAND_FINAL, RESET, THIRD_PLACE = "F1-1", "F2-1", "T1-1"


@dataclass(frozen=True, slots=True)
class Source:
    slot: str | None
    """The tie that the player comes from, or None for a seed."""
    index: int
    """Their place in that tie or among the seeds, from 0."""


@dataclass(frozen=True, slots=True)
class Fixture:
    slot: str
    side: Side
    stage: int
    sources: tuple[Source, ...]


def duel_draw(players: int, *, double: bool, third_place: bool = False) -> list[Fixture]:
    """Every tie comes after those that feed it. Seeds beyond the field are empty, which gives the top ones byes."""
    seeds = [0]
    while len(seeds) < players:
        seeds = [seed for high in seeds for seed in (high, 2 * len(seeds) - 1 - high)]
    winners = [_stage("winners", 1, [Source(None, seed) for seed in seeds])]
    while len(winners[-1]) > 1:
        winners.append(_stage("winners", len(winners) + 1, _placed(winners[-1], 0)))
    if not double:
        # Of three players, only one loses a semi-final.
        if third_place and players > 3:
            winners.insert(-1, _stage("third", 1, _placed(winners[-2], 1)))
        return [fixture for stage in winners for fixture in stage]

    losers: list[list[Fixture]] = []
    survivors = _placed(winners[0], 1)
    for turn, stage in enumerate(winners[1:]):
        losers.append(_stage("losers", len(losers) + 1, survivors))
        meeting = zip(_crossed(_placed(stage, 1), turn), _placed(losers[-1], 0), strict=True)
        losers.append(_stage("losers", len(losers) + 1, [source for pair in meeting for source in pair]))
        survivors = _placed(losers[-1], 0)
    final = _stage("final", 1, _placed(winners[-1], 0) + survivors)
    reset = _stage("final", 2, _placed(final, 1) + _placed(final, 0))
    return [fixture for stage in (*winners, *losers, final, reset) for fixture in stage]


def paths_to_the_final(draw: list[Fixture]) -> list[list[str]]:
    """By seed, the slots of the ties that they play for as long as they win."""
    upper = [fixture for fixture in draw if fixture.side == "winners"]
    onward = {source: fixture.slot for fixture in upper for source in fixture.sources}
    paths = [[onward[Source(None, seed)]] for seed in range(sum(source.slot is None for source in onward))]
    for path in paths:
        while slot := onward.get(Source(path[-1], 0)):
            path.append(slot)
    return paths


def _stage(side: Side, stage: int, sources: list[Source]) -> list[Fixture]:
    return _fixtures(side, stage, [sources[index : index + 2] for index in range(0, len(sources), 2)])


def _fixtures(side: Side, stage: int, tables: list[list[Source]]) -> list[Fixture]:
    return [
        Fixture(f"{side[0].upper()}{stage}-{row}", side, stage, tuple(sources)) for row, sources in enumerate(tables, 1)
    ]


def _placed(stage: list[Fixture], place: int) -> list[Source]:
    return [Source(fixture.slot, place) for fixture in stage]


def _crossed(dropping: list[Source], turn: int) -> list[Source]:
    """Each stage's losers drop in a different order, which puts off a second meeting."""
    if turn % 4 in (1, 2):
        half = len(dropping) // 2
        dropping = dropping[half:] + dropping[:half]
    return dropping[::-1] if turn % 4 < 2 else dropping


def race_draw(players: int, seats: int) -> list[Fixture]:
    """Two go on from each table until one table is left. The top seeds get the small tables."""
    fixtures: list[Fixture] = []
    sources, stage = [Source(None, seed) for seed in range(players)], 1
    while True:
        latest = _fixtures("winners", stage, _snake(sources, table_sizes(len(sources), seats)[::-1]))
        fixtures += latest
        if len(latest) == 1:
            return fixtures
        sources, stage = _placed(latest, 0) + _placed(latest, 1), stage + 1


def _snake(sources: list[Source], sizes: list[int]) -> list[list[Source]]:
    """Deals there and back along the tables, then parts any two who come from the same one."""
    there = list(range(len(sizes)))
    turns = [table for lap in range(max(sizes)) for table in there[:: -1 if lap % 2 else 1] if lap < sizes[table]]
    tables: list[list[Source]] = [[] for _ in sizes]
    for table, source in zip(turns, sources, strict=True):
        tables[table].append(source)
    for index, mine in enumerate(tables):
        for seat in range(len(mine)):
            if mine[seat].slot is not None and not _fits(mine[seat], mine[:seat]):
                _part(mine, seat, tables[index + 1 :] + tables[:index])
    return tables


def _part(mine: list[Source], seat: int, others: list[list[Source]]) -> None:
    for theirs in others:
        for other_seat, source in enumerate(theirs):
            rest = theirs[:other_seat] + theirs[other_seat + 1 :]
            if source.index == mine[seat].index and _fits(source, mine) and _fits(mine[seat], rest):
                mine[seat], theirs[other_seat] = source, mine[seat]
                return


def _fits(source: Source, table: list[Source]) -> bool:
    return all(other.slot != source.slot for other in table)
