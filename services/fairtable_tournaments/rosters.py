"""A roster file against the entrants that a tournament has. It comes in whole or not at all."""

from dataclasses import asdict
from typing import Any

from fairtable_api.tournaments.rosters import RosterPreview, RosterProblem
from fairtable_files.characters import quote
from fairtable_files.encoding import ENCODINGS
from fairtable_files.roster import Choice, Roster, read_roster
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.tournaments_pb2 import RosterChoice
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.thread_pool import BoundedExecutor
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.live_tournament import UnitOfWork

_SAMPLES = 3
_executor = BoundedExecutor("rosters", threads=1, queue=8)


async def preview(tournament: Tournament, content: bytes, choice: RosterChoice) -> RosterPreview:
    roster = await _executor.run(_read, content, choice)
    taken = {tournament.name_of(entrant).casefold() for entrant in tournament.entrants.values()}
    for row in roster.rows:
        if row.name.casefold() in taken:
            detail = f'"{row.name}" is entered already; leave the line out, or change it'
            roster.doubts.append(
                RosterProblem(line=row.line, reason="name_taken", params={"name": row.name}, detail=detail)
            )
    roster.doubts.sort(key=lambda doubt: doubt.line or 0)
    return roster


async def enrol(work: UnitOfWork, by: Player, content: bytes, choice: RosterChoice) -> None:
    roster = await preview(work.tournament, content, choice)
    if roster.doubts:
        said = [f"line {doubt.line}: {doubt.detail}" if doubt.line else doubt.detail for doubt in roster.doubts[:3]]
        more = f"; and {len(roster.doubts) - 3} more" if len(roster.doubts) > 3 else ""
        raise ApiError("bad_roster", f"nothing was imported: {'; '.join(said)}{more}")
    for row in roster.rows:
        details = {key: value for key, value in (("team", row.team), ("category", row.category)) if value}
        work.add("entered", by, entrant=work.tournament.next_number, name=row.name, rating=row.rating, **details)


async def addresses_by_name(content: bytes, choice: RosterChoice) -> dict[str, str]:
    roster = await _executor.run(_read_as_chosen, content, choice)
    return {row.name.casefold(): row.email for row in roster.rows if row.email}


def _read_as_chosen(content: bytes, choice: RosterChoice) -> Roster:
    given: dict[str, Any] = {field.name: value for field, value in choice.ListFields()}
    given |= {key: tuple(given[key]) for key in ("name", "leave_out", "keep") if key in given}
    return read_roster(content, Choice(**given))


def _read(content: bytes, choice: RosterChoice) -> RosterPreview:
    read = _read_as_chosen(content, choice)
    fields = {
        "rows": read.rows,
        "doubts": read.problems,
        "skipped": read.skipped,
        "columns": read.columns,
        "choice": asdict(read.choice) | {"name": read.choice.name or ()},
        "file_columns": [
            {"number": one.number, "header": quote(one.header), "samples": list(map(quote, one.values[:_SAMPLES]))}
            for one in read.file_columns
        ],
        "first_lines": [{"line": line.number, "text": quote(line.text)} for line in read.first_lines],
        "encodings": ENCODINGS if read.choice.encoding else (),
    }
    return RosterPreview.model_validate(fields, from_attributes=True)
