"""The files that an organiser takes away."""

from pydantic_core import to_json

from fairtable_files.csv_export import write_csv
from fairtable_files.trf import write_trf
from fairtable_pairing.standings import Cell, tiebreaks_of
from fairtable_proto.v1.tournaments_pb2 import RESULTS_FILE_CSV, RESULTS_FILE_TRF
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments import invitations, settings_io
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.standings_cache import Scoreboard
from fairtable_tournaments.views import boards, standings
from fairtable_tournaments.views.listed import listed

Row = list[str | int | float | None]


def export(tournament: Tournament, scores: Scoreboard, kind: int) -> bytes:
    if kind == RESULTS_FILE_CSV:
        return _standings_csv(tournament, scores)
    if kind == RESULTS_FILE_TRF:
        return _trf(tournament)
    rounds = [boards.round_numbered(tournament, scores, round.number, False) for round in tournament.rounds]
    about = settings_io.shown_settings(tournament.settings).model_dump(mode="json") | dict(listed(tournament))
    return to_json({"tournament": about, **dict(standings.standings(tournament, scores)), "rounds": rounds})


def links_csv(loaded: LiveTournament, origin: str) -> bytes:
    page = f"{origin}/t/{loaded.live.id}/join"
    invited = (entrant for entrant in loaded.live.entrants.values() if entrant.link)
    return write_csv(
        [["Name", "Link"], *([loaded.live.name_of(e), f"{page}#{invitations.code_of(loaded, e)}"] for e in invited)]
    )


def _trf(tournament: Tournament) -> bytes:
    if tournament.settings.plan.seats > 2 or not tournament.traits.plays_every_round or not tournament.started_at:
        raise ApiError("not_now", "a TRF holds a Swiss or a round robin of duels, once it has started", "no_trf")
    players = {number: (tournament.name_of(entrant), entrant.rating) for number, entrant in tournament.entrants.items()}
    title, ended = tournament.settings.name, tournament.finished_at or None
    return write_trf(tournament.sheet, title, players, tournament.started_at, ended)


def _standings_csv(tournament: Tournament, scores: Scoreboard) -> bytes:
    by_round = tournament.traits.plays_every_round
    columns = range(1, max(map(len, scores.cells.values()), default=0) + 1)
    header: Row = ["Rank", "Start number", "Name", "Rating", "Status", "Points"]
    header += [name.replace("_", " ").capitalize() for name in tiebreaks_of(tournament.settings.plan)]
    header += [f"{'Round' if by_round else 'Game'} {n}{what}" for n in columns for what in ("", " points")]
    rows = [header]
    for number, standing in scores.rows.items():
        entrant = tournament.entrants[number]
        row: Row = [standing.rank, entrant.start_number, tournament.name_of(entrant), entrant.rating, entrant.out]
        row += [settings_io.points(standing.points), *standing.tiebreaks]
        for cell in scores.cells[number]:
            row += [_cell_in_words(tournament, cell), settings_io.points(cell.points)]
        rows.append(row + [None] * (len(header) - len(row)))
    return write_csv(rows)


def _cell_in_words(tournament: Tournament, cell: Cell) -> str:
    """It begins with a word, so that a spreadsheet takes it for neither a date nor a sum."""
    opponents = " ".join(f"#{tournament.entrants[number].start_number}" for number in cell.opponents)
    what = "" if cell.kind == "played" else cell.kind.replace("_", " ")
    return f"{what} v {opponents}".strip() if opponents else what
