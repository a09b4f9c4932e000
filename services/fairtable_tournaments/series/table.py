"""A season's table. It is worked out from the evenings' standings, so a correction to one flows through."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from fairtable_api.tournaments import series as api
from fairtable_files.csv_export import write_csv
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.names import Renaming
from fairtable_tournament_log.season import HUNDREDTHS, tally
from fairtable_tournaments.series.people import People
from fairtable_tournaments.series.snapshots import WITH_STANDINGS, Snapshot
from fairtable_tournaments.series.state import Entry, Series

Renamings = Mapping[str, Renaming]


def is_shown(series: Series, evening: Snapshot) -> bool:
    """To whoever has the series' link."""
    return series.private or not evening.private


def season_view(series: Series, number: int) -> api.Season:
    if not 1 <= number <= len(series.seasons):
        raise ApiError("not_found", f"this series has no season {number}")
    name, points, best, length = series.seasons[number - 1]
    return api.Season(number=number, name=name or None, points=list(points), best=best, length=length)


def season_table(series: Series, number: int, people: People, to_come: bool, renamings: Renamings) -> api.SeasonTable:
    """`people` knows the evenings that are over, and `to_come` is whether the season has another."""
    season = season_view(series, number)
    over = (people.evenings.get(evening.id) for evening in series.evenings if evening.season == number)
    counted = [each for each in over if each and each.status in WITH_STANDINGS and is_shown(series, each)]
    ended = number < len(series.seasons) or 0 < season.length <= len(counted)
    return api.SeasonTable(
        **dict(season),
        series=series.id,
        final=ended and not to_come and all(each.status == "final" for each in counted),
        evenings=[
            api.CountedEvening(id=e.id, name=e.name, at=e.at, final=e.status == "final", seq=e.seq, hash=e.hash)
            for e in counted
        ],
        rows=_rows(season, counted, people, renamings),
        corrections=[
            api.Correction(
                number=key,
                kind="join" if len(correction.entries) == 2 else "part",
                entries=[_corrected(series, people, entry, renamings) for entry in correction.entries],
                holds=key not in people.void_joins,
                by=correction.by,
                at=correction.at,
            )
            for key, correction in series.corrections.items()
        ],
    )


def _rows(season: api.Season, counted: Sequence[Snapshot], people: People, renamings: Renamings) -> list[api.SeasonRow]:
    by_person: dict[Hashable, list[Entry]] = defaultdict(list)
    for entry in (Entry(evening.id, number) for evening in counted for number in evening.finishes):
        by_person[people.person(entry)].append(entry)
    finishes = [[people.evenings[id].finishes[number] for id, number in entries] for entries in by_person.values()]
    rows = []
    for entries, own, sum in zip(
        by_person.values(), finishes, tally(season.points, season.best, finishes), strict=True
    ):
        results = [
            api.EveningResult(
                **entry._asdict(), **finish._asdict(), points=award / HUNDREDTHS, dropped=index in sum.dropped
            )
            for index, (entry, finish, award) in enumerate(zip(entries, own, sum.awards, strict=True))
        ]
        # An admin's renaming of the player reaches a name that a director gave, even in an evening with no device.
        holder = next((people[entry].player for entry in reversed(entries) if people[entry].player), None)
        name = people[entries[-1]]._replace(player=holder).shown_name(renamings)
        rows.append(
            api.SeasonRow(rank=sum.rank, name=name, player=holder, points=sum.total / HUNDREDTHS, results=results)
        )
    return sorted(rows, key=lambda row: (row.rank, row.name.casefold()))


def _corrected(series: Series, people: People, entry: Entry, renamings: Renamings) -> api.CorrectedEntry | None:
    if entry not in people or not is_shown(series, people.evenings[entry.evening]):
        return None
    return api.CorrectedEntry(**entry._asdict(), name=people[entry].shown_name(renamings))


def as_csv(table: api.SeasonTable) -> bytes:
    parts = ("entrant", "place", "points", "counted")
    header = [f"Evening {n} ({evening.id}) {part}" for n, evening in enumerate(table.evenings, 1) for part in parts]
    lines: list[Sequence[str | float | None]] = [["Rank", "Name", "Points", *header]]
    for row in table.rows:
        cells: dict[str, Sequence[str | float | None]] = {
            each.evening: (each.entrant, each.place or "disqualified", each.points, "no" if each.dropped else "yes")
            for each in row.results
        }
        by_evening = (cells.get(evening.id, [None] * len(parts)) for evening in table.evenings)
        lines.append([row.rank, row.name, row.points, *(cell for evening in by_evening for cell in evening)])
    return write_csv(lines)
