"""The files that an organiser takes away."""

from collections.abc import Mapping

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
from fairtable_tournaments.views import boards, standings, team_exports
from fairtable_tournaments.views.listed import listed

Columns = dict[str, Mapping[int, str | int | float | None]]
"""By header, and then by entrant."""


def export(tournament: Tournament, scores: Scoreboard, kind: int, stage: int = 0) -> bytes:
    if kind == RESULTS_FILE_CSV:
        return _standings_csv(tournament, scores)
    if kind == RESULTS_FILE_TRF:
        return _trf(tournament, stage or 1)
    rounds = [boards.round_numbered(tournament, scores, round.number, False) for round in tournament.rounds]
    about = settings_io.shown_settings(tournament.event_settings).model_dump(mode="json") | dict(listed(tournament))
    tables = dict(standings.standings(tournament, scores)) | team_exports.json_parts(tournament, scores)
    if stages := _stage_tables(tournament, scores):
        tables["stage_standings"] = [standings.standings(tournament, table) for table in stages]
    return to_json({"tournament": about, **tables, "rounds": rounds})


def links_csv(loaded: LiveTournament, origin: str) -> bytes:
    page = f"{origin}/t/{loaded.live.id}/join"
    invited = (entrant for entrant in loaded.live.entrants.values() if entrant.link)
    return write_csv(
        [["Name", "Link"], *([loaded.live.name_of(e), f"{page}#{invitations.code_of(loaded, e)}"] for e in invited)]
    )


def _trf(tournament: Tournament, number: int) -> bytes:
    """Of one stage, since the format knows one system of pairing and one table."""
    stage = next((stage for stage in tournament.stages if stage.number == number), None)
    if not (stage and tournament.started_at and stage.traits.plays_every_round) or stage.settings.plan.seats > 2:
        raise ApiError("not_now", "a TRF holds a Swiss or a round robin of duels, once it has started", "no_trf")
    players = {number: (tournament.name_of(entrant), entrant.rating) for number, entrant in tournament.entrants.items()}
    title = stage.settings.name + (f", stage {number}" if tournament.event_settings.stages else "")
    last_result = max((table.ended_at for round in tournament.rounds_of(stage) for table in round.tables), default=0)
    ended = (tournament.finished_at if stage is tournament.stage else last_result) or None
    return write_trf(
        tournament.sheet_of(stage), title, players, stage.started_at, ended, **team_exports.trf_parts(tournament)
    )


def _stage_tables(tournament: Tournament, scores: Scoreboard) -> list[Scoreboard]:
    """Of the stages that have begun. There are none unless it has several."""
    return (scores.stages or [scores]) if tournament.event_settings.stages else []


def _standings_csv(tournament: Tournament, scores: Scoreboard) -> bytes:
    entrants, stages = tournament.entrants, _stage_tables(tournament, scores)
    columns: Columns = {
        "Rank": {number: row.rank for number, row in scores.rows.items()},
        "Start number": {number: entrant.start_number for number, entrant in entrants.items()},
        "Name": {number: tournament.name_of(entrant) for number, entrant in entrants.items()},
        "Rating": {number: entrant.rating for number, entrant in entrants.items()},
        "Status": {number: entrant.out for number, entrant in entrants.items()},
        "Points": _points(scores),
    }
    reached = {number: scores.furthest.get(number, 1) for number in scores.rows}
    columns |= {"Stage reached": reached} if stages else _tiebreak_columns(scores)
    columns |= team_exports.csv_columns(tournament, scores)
    columns |= {} if stages else _game_columns(tournament, scores)
    for stage, table in enumerate(stages, 1):
        own: Columns = {"Rank": {number: row.rank for number, row in table.rows.items()}, "Points": _points(table)}
        own |= _tiebreak_columns(table) | _game_columns(tournament, table)
        columns |= {f"Stage {stage}: {header}": column for header, column in own.items()}
    return write_csv([list(columns), *([column.get(number) for column in columns.values()] for number in scores.rows)])


def _points(table: Scoreboard) -> dict[int, float]:
    return {number: settings_io.points(row.points) for number, row in table.rows.items()}


def _tiebreak_columns(table: Scoreboard) -> Columns:
    rows, columns = table.rows.items(), Columns()
    if table.groups:
        columns["Group"] = {number: row.group for number, row in rows}
        columns["Group rank"] = {number: row.group_rank for number, row in rows}
    for at, name in enumerate(tiebreaks_of(table.sheet.plan)):
        columns[name.replace("_", " ").capitalize()] = {number: row.tiebreaks[at] for number, row in rows}
    return columns


def _game_columns(tournament: Tournament, table: Scoreboard) -> Columns:
    """A play-off's games earn no points, so each has a place instead."""
    stage, sheet = table.sheets[0]
    last_round, columns = stage.rounds_before + sheet.rounds, Columns()
    word, first = ("Round", stage.first_round) if stage.traits.plays_every_round else ("Game", 1)
    own = {number: [cell for cell in cells if cell.round <= last_round] for number, cells in table.cells.items()}
    for at in range(max(map(len, own.values()), default=0)):
        cells = {number: row[at] for number, row in own.items() if at < len(row)}
        columns[f"{word} {first + at}"] = {number: _cell_in_words(tournament, cell) for number, cell in cells.items()}
        columns[f"{word} {first + at} points"] = {n: settings_io.points(cell.points) for n, cell in cells.items()}
    for at in range(1, sum(play_off.sheet.rounds for play_off in table.sheets[1:]) + 1):
        cells = {number: cell for number, row in table.cells.items() for cell in row if cell.round == last_round + at}
        columns[f"Play-off {at}"] = {number: _cell_in_words(tournament, cell) for number, cell in cells.items()}
        columns[f"Play-off {at} place"] = {number: cell.place for number, cell in cells.items()}
    return columns


def _cell_in_words(tournament: Tournament, cell: Cell) -> str:
    """It begins with a word, so that a spreadsheet takes it for neither a date nor a sum."""
    opponents = " ".join(f"#{tournament.entrants[number].start_number}" for number in cell.opponents)
    what = "" if cell.kind == "played" else cell.kind.replace("_", " ")
    return f"{what} v {opponents}".strip() if opponents else what
