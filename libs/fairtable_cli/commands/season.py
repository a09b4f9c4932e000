"""`fairtable season`: checks a season table against its evenings' bundles, offline."""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import BaseModel, ValidationError

from fairtable_cli import record_files
from fairtable_cli.failure import Failure
from fairtable_cli.output.bundle_report import unsound
from fairtable_cli.output.printing import say
from fairtable_cli.output.record_report import NO_KEY
from fairtable_cli.record_files import UNREADABLE, reading
from fairtable_record.reading import read_file
from fairtable_tournament_log.bundle import verify_bundle
from fairtable_tournament_log.season import HUNDREDTHS, Finish, finishes, tally

NOT_PROVED = "Who is who, the points, and which evenings count are the word of the site and the series' directors."


class _Evening(BaseModel):
    id: str


class _Result(BaseModel):
    evening: str
    entrant: int
    place: int | None
    shared_by: int
    points: float
    dropped: bool


class _Row(BaseModel):
    rank: int
    name: str
    points: float
    results: list[_Result]


class SeasonTable(BaseModel):
    """What is checked of the API's answer. The API's own models need the server's libraries."""

    points: list[int]
    best: int
    evenings: list[_Evening]
    rows: list[_Row]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE.json", help="from /api/v1/series/ID/seasons/NUMBER")
    parser.add_argument("bundles", type=Path, nargs="*", metavar="BUNDLE", help="one for each evening of the table")
    record_files.add_key_argument(parser)
    parser.epilog = "Exit status: 0 if the table follows from them, 1 if not, 2 if a file is unreadable or missing."


def run(arguments: argparse.Namespace) -> int:
    table, proved, names = _read(arguments.table), dict[str, dict[int, Finish]](), dict[tuple[str, int], str]()
    for file in arguments.bundles:
        with reading(file, "a bundle"), record_files.opened(file) as source:
            source.forget()
            report = verify_bundle(source, arguments.key)
        if report.flaw:
            say(f"{file}: {unsound(report.flaw)}")
            return UNREADABLE if report.cannot_check else 1
        tournament = report.tournament
        assert tournament
        proved[tournament.id] = {} if tournament.status == "cancelled" else finishes(tournament, report.standings)
        names |= {(tournament.id, number): entrant.name for number, entrant in tournament.entrants.items()}
    if missing := [evening.id for evening in table.evenings if evening.id not in proved]:
        raise Failure(f"the table also follows from the evening {missing[0]}; add its bundle", UNREADABLE)
    if fault := next(_faults(table, proved), None):
        say(f"NOT SOUND: {fault}")
        return 1
    say(f"SOUND: the table follows from the bundles of its {len(table.evenings)} evenings", "")
    for row in table.rows:
        logged = dict.fromkeys(names[result.evening, result.entrant] for result in row.results)
        say(f"{row.rank:>5}  {row.points:>8.10g}  {' = '.join(logged)}")
    say("", NOT_PROVED, *([] if arguments.key else [NO_KEY.replace("a record", "a bundle")]))
    return 0


def _read(file: Path) -> SeasonTable:
    try:
        with reading(file, "a season table"):
            table = SeasonTable.model_validate_json(read_file(file))
    except ValidationError as error:
        raise Failure(f"cannot read {file} as a season table: {error.errors()[0]['msg']}", UNREADABLE) from None
    if not table.points or table.best < 0:
        raise Failure(f"cannot read {file} as a season table: it has no rule for points", UNREADABLE)
    return table


def _faults(table: SeasonTable, proved: Mapping[str, Mapping[int, Finish]]) -> Iterator[str]:
    owed = {(each.id, number): finish for each in table.evenings for number, finish in proved[each.id].items()}
    people = []
    for row in table.rows:
        if len({result.evening for result in row.results}) < len(row.results):
            yield f"{row.name} has two results in one evening"
        people.append([Finish(result.place, result.shared_by) for result in row.results])
        for result, finish in zip(row.results, people[-1], strict=True):
            if owed.pop((result.evening, result.entrant), None) != finish:
                yield f"{row.name} has a place in the evening {result.evening} that its bundle does not give"
    for evening, number in owed:
        yield f"entrant {number} played in the evening {evening}, and is not in the table"
    for row, right in zip(table.rows, tally(table.points, table.best, people), strict=True):
        if [result.points for result in row.results] != [award / HUNDREDTHS for award in right.awards]:
            yield f"{row.name} has other points for an evening than the place earns"
        if {index for index, result in enumerate(row.results) if result.dropped} != right.dropped:
            yield f"{row.name} has the wrong evenings dropped"
        if (row.rank, row.points) != (right.rank, right.total / HUNDREDTHS):
            yield f"{row.name} should have rank {right.rank} with {right.total / HUNDREDTHS:.10g} points"
