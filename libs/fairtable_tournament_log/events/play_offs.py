"""Events by which a director has those who are level at the line of a cut play for their places."""

from fairtable_record import Event, Unsound
from fairtable_record.errors import required
from fairtable_tournament_log import cuts, drafts, stages
from fairtable_tournament_log.events.rounds import check_running
from fairtable_tournament_log.settings import TournamentSettings, written_stages
from fairtable_tournament_log.stage import PlayOffOrder
from fairtable_tournament_log.state import InvalidTransition, Tournament


def play_off_ordered(tournament: Tournament, event: Event) -> None:
    """Before the cut is due, it is for whoever turns out to be level."""
    check_running(tournament)
    number, terms = tournament.stage.number, required(event.data, "terms", dict)
    if not (following := stages.following(tournament)) or tournament.cut_short:
        raise InvalidTransition("no_cut", "a play-off decides who goes through to a stage, and none is to come")
    if required(event.data, "stage", int) != number or not terms.keys() <= {"clock", "seating"}:
        raise Unsound("a play-off follows the present stage, and has no terms but `clock` and `seating`")
    written = written_stages(tournament.written_settings)[number - 1] | terms
    TournamentSettings.read(written | {"stages": []}, tournament.settings.absent_rules)
    if len(stages.play_offs_so_far(tournament)) >= stages.MOST_PLAY_OFFS:
        raise InvalidTransition("too_many", f"at most {stages.MOST_PLAY_OFFS} play-offs come before one cut")
    if stages.cut_is_due(tournament):
        sheets = tournament.sheets
        rows = cuts.stage_standings(sheets, number)
        if not cuts.ties_at_the_line(rows, following.advance, sheets[0].sheet.withdrawn):
            raise InvalidTransition("nobody_level", "the standings leave nobody level at the line of the cut")
    tournament.play_off = PlayOffOrder(event.seq, number, terms)
    drafts.follow_the_cut(tournament)


def play_off_called_off(tournament: Tournament, event: Event) -> None:
    if not stages.has_play_off_order(tournament):
        raise Unsound("no play-off has been ordered")
    if tournament.stage.play_off and stages.play_off_status(tournament) != "ordered":
        raise InvalidTransition("play_off_begun", "the play-off has begun; take its rounds back first")
    tournament.play_off = None
    drafts.follow_the_cut(tournament)
