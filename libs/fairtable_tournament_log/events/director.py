"""Events about the tournament as a whole: its settings, its staff, and its end."""

from typing import Any, cast, get_args

from fairtable_pairing.formats.round_robin import rounds_in_cycle
from fairtable_pairing.standings import standings
from fairtable_record import Event, Unsound
from fairtable_record.errors import required
from fairtable_tournament_log import schedule
from fairtable_tournament_log.events.entries import seed_if_late
from fairtable_tournament_log.events.rounds import check_between_rounds, check_running
from fairtable_tournament_log.settings import FIRST_SETTINGS, SETTINGS, TournamentSettings
from fairtable_tournament_log.state import InvalidTransition, Official, Role, Tournament

MOST_STAFF = 50
MOST_ANNOUNCEMENTS = 500
# All that version 1 of the log's rules lets a director change after the start.
_FIRST_AMENDABLE = {"name", "rounds", "pacing", "rest", "seating", "entry", "late_entry", "byes", "scoring"}


def amended(tournament: Tournament, event: Event) -> None:
    changes, before = required(event.data, "changes", dict), tournament.settings
    if "versions" in changes:
        raise InvalidTransition("fixed_term", "a tournament keeps the `versions` that it was created with")
    written = tournament.written_settings | changes
    settings = TournamentSettings.read(written)
    if later := changes.keys() & SETTINGS.keys() - FIRST_SETTINGS:
        tournament.require_upgrade("fixed_term", f"`{min(later)}` is not a setting of this log's rules")
    if tournament.status != "entry":
        _check_amendable(tournament, settings, changes)
    shape = (settings.format, settings.cycles, settings.best_of) != (before.format, before.cycles, before.best_of)
    if settings.plan != before.plan and (
        tournament.rules_version < 2 or shape or settings.rounds <= len(tournament.rounds)
    ):
        tournament.drop_draft()
    if "starts_at" in changes and tournament.status == "entry" and tournament.pause_reason == "missed_start":
        tournament.paused_at = 0
    tournament.written_settings, tournament.settings = written, settings
    if changes.keys() & {"check_in", "in_person"} and tournament.open_to_entry:
        for entrant in tournament.entrants.values():
            seed_if_late(tournament, entrant, event)


def upgraded(tournament: Tournament, event: Event) -> None:
    if required(event.data, "rules_version", int) != tournament.rules_version + 1 or tournament.rules_version != 1:
        raise Unsound("a log of version 1 is upgraded to version 2, once")
    tournament.rules_version = 2


def held(tournament: Tournament, event: Event) -> None:
    """The host pauses it, rather than let it start or end by accident."""
    reason = schedule.reason_to_hold(tournament, event.at)
    if reason is None or event.data.get("reason") != reason:
        raise Unsound("the host pauses the tournament for a reason that does not hold")
    tournament.pause(event.at, reason)
    if reason == "nobody_came":
        tournament.rounds[0].held = True


def appointed(tournament: Tournament, event: Event) -> None:
    player, name, role = (required(event.data, field, str) for field in ("player", "name", "role"))
    _check_not_organiser(tournament, player)
    if role not in get_args(Role):
        raise Unsound("a role is `director`, `arbiter` or `commentator`")
    if len(tournament.staff.keys() | {player}) > MOST_STAFF:
        raise InvalidTransition("too_many", f"a tournament has a staff of at most {MOST_STAFF}")
    accepted = tournament.staff[player].accepted if player in tournament.staff else not event.data.get("invited")
    tournament.staff[player] = Official(name, cast(Role, role), accepted)


def accepted(tournament: Tournament, event: Event) -> None:
    """The reducer takes any act of a member of staff as their consent, so this one need do nothing more."""


def dismissed(tournament: Tournament, event: Event) -> None:
    _check_not_organiser(tournament, player := required(event.data, "player", str))
    if player == event.data["by"]["player"]:
        if tournament.role_of(player) != "director":
            tournament.require_upgrade("forbidden", "in this tournament that is for its directors")
        tournament.declined[player] += 1
    tournament.staff.pop(player, None)


def announced(tournament: Tournament, event: Event) -> None:
    required(event.data, "text", str)
    if len(tournament.announcements) >= MOST_ANNOUNCEMENTS:
        raise InvalidTransition("too_many", f"a tournament has at most {MOST_ANNOUNCEMENTS} announcements")
    tournament.announcements.append(event)


def paused(tournament: Tournament, event: Event) -> None:
    if tournament.status != "entry":
        check_running(tournament)
    tournament.pause(event.at, "director")


def resumed(tournament: Tournament, event: Event) -> None:
    tournament.resume(event.at)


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


def _check_amendable(tournament: Tournament, settings: TournamentSettings, changes: dict[str, Any]) -> None:
    if later := changes.keys() - _FIRST_AMENDABLE:
        tournament.require_upgrade("fixed_term", f"`{min(later)}` cannot be changed once the tournament has started")
    if unknown := changes.keys() - SETTINGS.keys() - {"name", "options", "clock", "scoring"}:
        raise InvalidTransition("fixed_term", f"`{min(unknown)}` cannot be changed once the tournament has started")
    paired = len(tournament.rounds)
    if paired and (fixed := [name for name in changes if name in SETTINGS and SETTINGS[name].fixed]):
        raise InvalidTransition(
            "fixed_term", f"`{fixed[0]}` cannot be changed while a round stands; take it back first"
        )
    too_short = settings.rounds < paired and (settings.traits.length == "rounds" or tournament.rules_version < 2)
    if "rounds" in changes and (too_short or (tournament.status == "finished" and tournament.rules_version < 2)):
        raise InvalidTransition("fixed_term", f"{paired} rounds have been paired already")
    if "cycles" in changes and paired and settings.traits.length == "cycles":
        cycle = rounds_in_cycle(len(tournament.seeding))
        # The last two rounds of a cycle change places if another cycle follows.
        if paired > cycle * settings.cycles or paired == cycle - 1:
            raise InvalidTransition("fixed_term", "`cycles` cannot be changed now; it can when a cycle has just ended")


def _check_not_organiser(tournament: Tournament, player: str) -> None:
    if player == tournament.organiser:
        raise InvalidTransition("founder", "whoever created a tournament stays its director")
