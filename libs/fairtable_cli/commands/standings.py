"""`fairtable standings`: ranks the players of a FIDE TRF file, with no server."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import printable, say
from fairtable_cli.record_files import UNREADABLE
from fairtable_files.trf import MAX_BYTES, TrfFile, UnreadableTrf, read_trf
from fairtable_pairing.scoresheet import POINT
from fairtable_pairing.standings import Standing, standings, tiebreaks_of
from fairtable_pairing.tiebreaks import Results

_HEADINGS = {
    "buchholz_cut1": "Cut-1",
    "buchholz": "Buchholz",
    "sonneborn_berger": "S-B",
    "direct_encounter": "Direct",
    "wins": "Wins",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.trf", help="a tournament report file")
    parser.add_argument("--json", action="store_true", help="print a list in rank order, for a program to read")
    parser.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as cp1251 (default: a guess)")
    parser.epilog = "Unplayed rounds count as FIDE's rules of 2026 say. Exit status: 2 if the file cannot be read."


def run(arguments: argparse.Namespace) -> int:
    trf = _read(arguments.file, arguments.encoding)
    for warning in trf.warnings:
        print(printable(f"fairtable: {arguments.file} {warning}"), file=sys.stderr)
    say(*(json.dumps(listed(trf), indent=2).splitlines() if arguments.json else _table(trf)))
    return 0


def listed(trf: TrfFile) -> list[dict[str, object]]:
    """Has the same keys for a round robin, although Buchholz does not rank one."""
    results = Results(trf.sheet)
    return [
        {
            "start_number": standing.entrant,
            "name": trf.players[standing.entrant][0],
            "points": standing.points / POINT,
            "buchholz_cut1": results.buchholz_cut1(standing.entrant).value,
            "buchholz": results.buchholz(standing.entrant).value,
            "sonneborn_berger": results.sonneborn_berger(standing.entrant).value,
        }
        for standing in _ranked(trf)
    ]


def _ranked(trf: TrfFile) -> list[Standing]:
    table = standings(trf.sheet)
    if trf.ranks is None:
        return table
    stated = (Standing(one.entrant, trf.ranks[one.entrant], one.points, ()) for one in table)
    return sorted(stated, key=lambda one: (one.rank, one.entrant))


def _read(file: Path, encoding: str | None) -> TrfFile:
    try:
        with file.open("rb") as stream:
            return read_trf(stream.read(MAX_BYTES + 1), encoding)
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}", UNREADABLE) from None
    except UnreadableTrf as error:
        raise Failure(f"cannot read {file} as a TRF: {error}", UNREADABLE) from None


def _table(trf: TrfFile) -> Iterator[str]:
    tiebreaks = () if trf.ranks else tiebreaks_of(trf.sheet.plan)
    rows = [["Rank", "No.", "Name", "Points", *(_HEADINGS[name] for name in tiebreaks)]]
    for standing in _ranked(trf):
        figures = (f"{figure:.10g}" for figure in (standing.points / POINT, *standing.tiebreaks))
        rows.append([str(standing.rank), str(standing.entrant), trf.players[standing.entrant][0], *figures])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if trf.title:
        yield trf.title
    for row in rows:
        yield "  ".join(cell.ljust(widths[at]) if at == 2 else cell.rjust(widths[at]) for at, cell in enumerate(row))
