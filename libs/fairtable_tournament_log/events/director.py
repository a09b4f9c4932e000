"""Events about the tournament as a whole: its settings, its staff, and its end."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, cast, get_args

from fairtable_pairing.formats.knockout_bracket import final_has_begun
from fairtable_pairing.formats.round_robin import can_have_cycles
from fairtable_record import Event, Unsound
from fairtable_record.errors import optional, required
from fairtable_tournament_log import cuts, drafts, schedule, stages
from fairtable_tournament_log.events import teams
from fairtable_tournament_log.events.entries import seed_if_late
from fairtable_tournament_log.events.rounds import check_between_rounds, check_running
from fairtable_tournament_log.settings import FIRST_SETTINGS, SETTINGS, STAGE_TERMS, TournamentSettings
from fairtable_tournament_log.stage import Stage
from fairtable_tournament_log.state import InvalidTransition, Official, Role, Tournament

MOST_STAFF = 50
MOST_ANNOUNCEMENTS = 500
# All that version 1 of the log's rules lets a director change after the start.
_FIRST_AMENDABLE = {"name", "rounds", "pacing", "rest", "seating", "entry", "late_entry", "byes", "scoring"}


def amended(tournament: Tournament, event: Event) -> None:
    changes, before = required(event.data, "changes", dict), tournament.event_settings
    if "versions" in changes:
        raise InvalidTransition("fixed_term", "a tournament keeps the `versions` that it was created with")
    written = tournament.written_settings | changes
    settings = TournamentSettings.read(written, before.absent_rules)
    if later := changes.keys() & {*SETTINGS, "stages"} - FIRST_SETTINGS:
        tournament.require_upgrade("fixed_term", f"`{min(later)}` is not a setting of this log's rules")
    if settings.has_later_schedule:
        tournament.require_upgrade("fixed_term", "this log's rules have no such round robin")
    if tournament.status != "entry":
        _check_amendable(tournament, settings, changes)
    present = stages.settings_for(tournament.stage, settings)
    over = tournament.stage.stages_over - _reopens_arena(tournament.stage, present)
    if tournament.dates and settings.has_arena(after=over):
        raise InvalidTransition("arena_dates", "an arena has no rounds to date; remove the rounds' dates first")
    teams.check_amendment(tournament, present)
    kept_apart = teams.kept_apart(tournament)
    _follow_new_settings(tournament, present, event.at)
    if "starts_at" in changes and tournament.status == "entry" and tournament.pause_reason == "missed_start":
        tournament.paused_at = 0
    if settings.starts_at != before.starts_at and tournament.status == "entry":
        tournament.start_delay, tournament.timed_from = 0, event.at
    tournament.ever_limited |= settings.limits_entry
    if settings.entry_closes_at != before.entry_closes_at:
        tournament.closing_delay, tournament.closing_timed_from = 0, event.at
    tournament.written_settings = written
    for stage in tournament.stages:
        stage.settings = stages.settings_for(stage, settings)
    drafts.follow_the_cut(tournament)
    teams.pair_afresh_unless(tournament, kept_apart)
    if changes.keys() & {"check_in", "in_person"} and tournament.open_to_entry:
        for entrant in tournament.entrants.values():
            seed_if_late(tournament, entrant, event)


def _follow_new_settings(tournament: Tournament, settings: TournamentSettings, at: int) -> None:
    """Of the present stage."""
    stage, before = tournament.stage, tournament.settings
    shape = replace(settings.plan, scoring=before.scoring, rounds=before.rounds) != before.plan
    all_played = settings.rounds <= len(tournament.rounds) - stage.rounds_before
    if settings.plan != before.plan and (tournament.rules_version < 2 or shape or all_played):
        tournament.drop_draft()
    if _reopens_arena(stage, settings):
        # The arena's time has stood still since it ended.
        tournament.paused_for = (tournament.paused_at or at) - stage.started_at - before.duration
        stage.ended_at, tournament.timed_from = 0, at


def _reopens_arena(stage: Stage, settings: TournamentSettings) -> bool:
    return bool(stage.ended_at) and (settings.traits.in_rounds or settings.duration > stage.settings.duration)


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
        tournament.rounds[-1].held = True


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
    if event.data.get("by") is None:
        if tournament.status != "entry" and optional(event.data, "admin", str) is None:
            raise InvalidTransition("forbidden", "once a tournament has started, only its directors may cancel it")
        tournament.require_upgrade(why="this log's rules do not let the host cancel a tournament")
    tournament.status, tournament.draft, tournament.paused_at = "cancelled", None, 0


def final_standings(tournament: Tournament) -> list[Any]:
    """What a director signs: each entrant's number, rank and score."""
    return [[row.entrant, row.rank, row.points] for row in cuts.event_standings(tournament.sheets)]


def _check_amendable(tournament: Tournament, settings: TournamentSettings, changes: dict[str, Any]) -> None:
    if later := changes.keys() - _FIRST_AMENDABLE:
        tournament.require_upgrade("fixed_term", f"`{min(later)}` cannot be changed once the tournament has started")
    if unknown := changes.keys() - SETTINGS.keys() - {"name", "options", "clock", "scoring", "stages"}:
        raise InvalidTransition("fixed_term", f"`{min(unknown)}` cannot be changed once the tournament has started")
    if (number := tournament.stage.number) > len(settings.stages) + 1:
        raise InvalidTransition("fixed_term", f"stage {number} has begun; take its rounds back to remove it")
    for stage in (stage for stage in tournament.stages if not stage.play_off):
        own = stages.settings_for(stage, settings)
        differing = sorted(name for name in STAGE_TERMS if getattr(own, name) != getattr(stage.settings, name))
        _check_stage_amendable(tournament, stage, own, changes if stage.is_first else differing)


def _check_stage_amendable(
    tournament: Tournament, stage: Stage, settings: TournamentSettings, changes: Collection[str]
) -> None:
    paired, of_it = len(tournament.rounds) - stage.rounds_before, "" if stage.is_first else f" of stage {stage.number}"
    fixed = [name for name in changes if name == "advance" or (name in SETTINGS and SETTINGS[name].fixed)]
    if paired and fixed:
        detail = f"`{fixed[0]}`{of_it} cannot be changed while a round stands; take it back first"
        raise InvalidTransition("fixed_term", detail)
    if stage is not tournament.stage:
        if (length := stage.traits.length) in changes:
            detail = f"stage {stage.number} is over; take the later rounds back to change its `{length}`"
            raise InvalidTransition("fixed_term", detail)
        return
    too_short = settings.rounds < paired and (settings.traits.length == "rounds" or tournament.rules_version < 2)
    if "rounds" in changes and (too_short or (tournament.status == "finished" and tournament.rules_version < 2)):
        raise InvalidTransition("fixed_term", f"{paired} rounds have been paired already")
    if (of_final := {"final_best_of", "third_place"}.intersection(changes)) and final_has_begun(tournament.sheet):
        raise InvalidTransition("fixed_term", f"the final has begun; take it back to change `{min(of_final)}`")
    scheduled = "cycles" in changes and paired and settings.traits.length == "cycles"
    if scheduled and not can_have_cycles(tournament.sheet, settings.cycles):
        raise InvalidTransition("fixed_term", "`cycles` cannot be changed now; it can when a cycle has just ended")


def _check_not_organiser(tournament: Tournament, player: str) -> None:
    if player == tournament.organiser:
        raise InvalidTransition("founder", "whoever created a tournament stays its director")
