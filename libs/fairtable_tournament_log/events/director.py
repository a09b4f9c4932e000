"""Events about the tournament as a whole: its settings, its staff, and its end."""

from typing import Any, cast, get_args

from fairtable_pairing.standings import standings
from fairtable_record import Event, Unsound
from fairtable_record.errors import required
from fairtable_tournament_log.events.rounds import check_between_rounds, check_running
from fairtable_tournament_log.settings import AMENDABLE_IN_PLAY, TournamentSettings
from fairtable_tournament_log.state import InvalidTransition, Official, Role, Tournament

MOST_STAFF = 50
MOST_ANNOUNCEMENTS = 500


def amended(tournament: Tournament, event: Event) -> None:
    changes = required(event.data, "changes", dict)
    written = tournament.written_settings | changes
    settings = TournamentSettings.read(written)
    if tournament.status != "entry" and (fixed := changes.keys() - AMENDABLE_IN_PLAY):
        raise InvalidTransition("fixed_term", f"`{min(fixed)}` cannot be changed once the tournament has started")
    if "rounds" in changes and (settings.rounds < len(tournament.rounds) or tournament.status == "finished"):
        raise InvalidTransition("fixed_term", f"{len(tournament.rounds)} rounds have been paired already")
    if settings.plan != tournament.settings.plan:
        tournament.draft = None
    tournament.written_settings, tournament.settings = written, settings


def appointed(tournament: Tournament, event: Event) -> None:
    player, name, role = (required(event.data, field, str) for field in ("player", "name", "role"))
    _check_not_organiser(tournament, player)
    if role not in get_args(Role):
        raise Unsound("a role is `director`, `arbiter` or `commentator`")
    if len(tournament.staff.keys() | {player}) > MOST_STAFF:
        raise InvalidTransition("too_many", f"a tournament has a staff of at most {MOST_STAFF}")
    tournament.staff[player] = Official(name, cast(Role, role))


def dismissed(tournament: Tournament, event: Event) -> None:
    _check_not_organiser(tournament, player := required(event.data, "player", str))
    tournament.staff.pop(player, None)


def announced(tournament: Tournament, event: Event) -> None:
    required(event.data, "text", str)
    if len(tournament.announcements) >= MOST_ANNOUNCEMENTS:
        raise InvalidTransition("too_many", f"a tournament has at most {MOST_ANNOUNCEMENTS} announcements")
    tournament.announcements.append(event)


def paused(tournament: Tournament, event: Event) -> None:
    if tournament.status != "entry":
        check_running(tournament)
    tournament.paused_at = tournament.paused_at or event.at


def resumed(tournament: Tournament, event: Event) -> None:
    tournament.paused_for += event.at - (tournament.paused_at or event.at)
    tournament.paused_at, tournament.idle_since = 0, event.at


def cut_short(tournament: Tournament, event: Event) -> None:
    check_running(tournament)
    tournament.cut_short, tournament.draft = True, None


def finished(tournament: Tournament, event: Event) -> None:
    check_between_rounds(tournament)
    tournament.status, tournament.finished_at, tournament.draft, tournament.paused_at = "finished", event.at, None, 0


def signed_off(tournament: Tournament, event: Event) -> None:
    if tournament.status != "finished":
        raise InvalidTransition("not_finished", "the standings can be signed once play is over")
    required(event.data, "standings", list)
    tournament.status = "final"


def cancelled(tournament: Tournament, event: Event) -> None:
    required(event.data, "why", str)
    tournament.status, tournament.draft, tournament.paused_at = "cancelled", None, 0


def final_standings(tournament: Tournament) -> list[Any]:
    """What a director signs: each entrant's number, rank and score."""
    return [[row.entrant, row.rank, row.points] for row in standings(tournament.sheet)]


def _check_not_organiser(tournament: Tournament, player: str) -> None:
    if player == tournament.organiser:
        raise InvalidTransition("founder", "whoever created a tournament stays its director")
