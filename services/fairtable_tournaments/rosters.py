"""A roster file against the entrants that a tournament has. It comes in whole or not at all."""

from fairtable_api.tournaments.responses import RosterPreview, RosterProblem
from fairtable_files.roster import read_roster
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.thread_pool import BoundedExecutor
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.live_tournament import UnitOfWork

_executor = BoundedExecutor("rosters", threads=1, queue=8)


async def preview(tournament: Tournament, content: bytes) -> RosterPreview:
    read = await _executor.run(read_roster, content)
    fields = {"rows": read.rows, "doubts": read.problems, "skipped": read.skipped, "columns": read.columns}
    roster = RosterPreview.model_validate(fields, from_attributes=True)
    taken = {entrant.name.casefold() for entrant in tournament.entrants.values()}
    for row in roster.rows:
        if row.name.casefold() in taken:
            detail = f'"{row.name}" is entered already; remove or change the line'
            roster.doubts.append(
                RosterProblem(line=row.line, reason="name_taken", params={"name": row.name}, detail=detail)
            )
    roster.doubts.sort(key=lambda doubt: doubt.line or 0)
    return roster


async def enrol(work: UnitOfWork, by: Player, content: bytes) -> None:
    roster = await preview(work.tournament, content)
    if roster.doubts:
        said = [f"line {doubt.line}: {doubt.detail}" if doubt.line else doubt.detail for doubt in roster.doubts[:3]]
        more = f"; and {len(roster.doubts) - 3} more" if len(roster.doubts) > 3 else ""
        raise ApiError("bad_roster", f"nothing was imported: {'; '.join(said)}{more}")
    for row in roster.rows:
        work.add("entered", by, entrant=work.tournament.next_number, name=row.name, rating=row.rating)
