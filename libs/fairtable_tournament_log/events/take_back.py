"""Events that take a tournament back a step. Nothing is rewritten: what is undone stays in the log."""

from fairtable_pairing.history import present
from fairtable_record import Event, Unsound
from fairtable_record.errors import required
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events import rounds, tables
from fairtable_tournament_log.state import InvalidTransition, Recall, RoundBoard, Tournament


def unpublished(tournament: Tournament, event: Event) -> None:
    if not tournament.rounds:
        raise InvalidTransition("no_round", "no round has been published")
    latest = tournament.rounds[-1]
    if required(event.data, "round", int) != latest.number:
        raise InvalidTransition("not_latest", f"only the latest round can be taken back, and that is {latest.number}")
    if played := next((table for table in latest.tables if len(present(table.game)) > 1), None):
        raise already_played(played)
    why = Recall("unpublished", event.data["why"], event.at)
    for table in latest.tables:
        tables.recall(tournament, table, why)
        for earlier in table.matches:
            tables.recall_match(tournament, earlier, why)
        tables.forgive_no_shows(tournament, table.game.seats)
    tournament.rounds.pop()
    tournament.tables = [table for table in tournament.tables if table.game.round != latest.number]
    tournament.taken_back.append(event)
    _run_again(tournament, event.at)
    if latest.number == latest.stage.first_round and not latest.stage.is_first:
        tournament.stages.pop()
    tournament.forget_sheet()
    # Otherwise the host would publish the round again before the director could put anything right.
    if not schedule.waits_for_a_director(tournament):
        tournament.pause(event.at, "unpublished")
    elif tournament.pause_reason != "director":
        tournament.resume(event.at)


def unstarted(tournament: Tournament, event: Event) -> None:
    if tournament.status == "entry":
        raise Unsound("the tournament has not started")
    check_no_round_stands(tournament)
    if tournament.dates and tournament.event_settings.has_arena():
        raise InvalidTransition("arena_dates", "an arena has no rounds to date; remove the rounds' dates first")
    rounds.set_seeding(tournament, [])
    tournament.status, tournament.draft, tournament.draft_dropped, tournament.cut_short = "entry", None, False, False
    tournament.started_at = tournament.finished_at = tournament.paused_at = tournament.stage.ended_at = 0
    tournament.play_off = None
    tournament.taken_back.append(event)
    if 0 < schedule.starts_at(tournament) <= event.at:
        tournament.pause(event.at, "missed_start")


def reopened(tournament: Tournament, event: Event) -> None:
    if tournament.status != "finished" and not (tournament.status == "running" and tournament.cut_short):
        raise InvalidTransition("not_finished", "the tournament has not been ended")
    _run_again(tournament, event.at)


def check_no_round_stands(tournament: Tournament) -> None:
    if tournament.rounds:
        raise InvalidTransition("round_stands", f"round {len(tournament.rounds)} stands; take it back first")


def already_played(table: RoundBoard) -> InvalidTransition:
    way = "take back its entered result first" if table.entered else "correct its result instead"
    reason = "result_stands" if table.entered else "already_played"
    return InvalidTransition(reason, f"board {table.board} has been played; {way}", board=str(table.board))


def _run_again(tournament: Tournament, at: int) -> None:
    if tournament.status == "finished":
        # An arena's time has stood still since it ended.
        tournament.paused_for += at - min(tournament.finished_at, schedule.ends_at(tournament) or at)
    tournament.status, tournament.finished_at, tournament.cut_short = "running", 0, False
    tournament.draft, tournament.idle_since, tournament.timed_from = None, at, at
