"""When a stage is over, and which one the next round belongs to. It begins when that round is published."""

from dataclasses import replace
from typing import Any, Literal

from fairtable_pairing.formats import format_of
from fairtable_pairing.scoresheet import Sheet
from fairtable_record import Clock
from fairtable_tournament_log import cuts
from fairtable_tournament_log.settings import SETTINGS, TournamentSettings
from fairtable_tournament_log.stage import PlayOff, Stage
from fairtable_tournament_log.state import Tournament

MOST_PLAY_OFFS = 8
"""Before one cut."""
LARGEST_ALL_PLAY_ALL, PLAY_OFF_ROUNDS = 6, 3
"""A play-off among more duellists than that, or among more racers than a table holds, is a short Swiss."""
_KEPT_IN_A_PLAY_OFF = ("in_person", "rest", "seating")


def following(tournament: Tournament) -> TournamentSettings | None:
    """The settings of the stage to which the next cut leads."""
    return next(iter(tournament.event_settings.stages[tournament.stage.number - 1 :]), None)


def cut_is_due(tournament: Tournament) -> bool:
    """Whether the present stage's games are over, and another stage follows."""
    if not following(tournament) or tournament.status != "running" or tournament.busy or tournament.cut_short:
        return False
    if not tournament.traits.in_rounds:
        return bool(tournament.stage.ended_at)
    sheet, format = tournament.sheet, format_of(tournament.sheet)
    # A stage with rounds left and too few players waits for a director, but a play-off has then done its job.
    return format.is_over(sheet) if tournament.stage.play_off else sheet.rounds >= (format.planned_rounds(sheet) or 0)


def next_stage(tournament: Tournament) -> Stage:
    """That of the next round: the present one or, if the cut is due, what the standings give."""
    if not (settings := following(tournament)) or not cut_is_due(tournament):
        return tournament.stage
    if tournament.next_stage is None:
        tournament.next_stage = _after_the_cut(tournament, settings)
    return tournament.next_stage


def next_sheet(tournament: Tournament) -> Sheet:
    return tournament.sheet_of(next_stage(tournament))


def next_start(tournament: Tournament) -> int:
    """That of the stage which the next round begins, or 0."""
    return next_settings(tournament).starts_at if cut_is_due(tournament) else 0


def next_settings(tournament: Tournament) -> TournamentSettings:
    """Those of `next_stage`. Unless a play-off has been ordered, no standings need be worked out for them."""
    settings = following(tournament)
    if settings and cut_is_due(tournament):
        return next_stage(tournament).settings if has_play_off_order(tournament) else settings
    return tournament.settings


def has_play_off_order(tournament: Tournament) -> bool:
    return tournament.play_off is not None and tournament.play_off.stage == tournament.stage.number


def play_off_status(tournament: Tournament) -> Literal["ordered", "playing"] | None:
    if (stage := next_stage(tournament)) is not tournament.stage:
        return "ordered" if stage.play_off else None
    return "playing" if stage.play_off else "ordered" if has_play_off_order(tournament) else None


def play_offs_so_far(tournament: Tournament) -> list[PlayOff]:
    """Before the next cut."""
    return [stage.play_off for stage in tournament.stages if stage.play_off and stage.number == tournament.stage.number]


def settings_for(stage: Stage, event_settings: TournamentSettings) -> TournamentSettings:
    own, *later = (event_settings, *event_settings.stages)[stage.number - 1 :]
    if not stage.play_off:
        return own
    terms: dict[str, Any] = {
        name: declared.default
        for name, declared in SETTINGS.items()
        if declared.per_stage and name not in _KEPT_IN_A_PLAY_OFF
    }
    size, seats = len(stage.entrants), own.plan.seats
    terms["format"] = "round_robin" if seats == 2 and size <= LARGEST_ALL_PLAY_ALL else "swiss"
    terms["rounds"] = 1 if size <= seats else PLAY_OFF_ROUNDS
    terms["pacing"] = (later[0] if later else own).pacing
    return replace(own, **terms | read_play_off_terms(stage.play_off.order.terms))


def read_play_off_terms(written: dict[str, Any]) -> dict[str, Any]:
    clock = {"clock": Clock.read(written["clock"])} if "clock" in written else {}
    return clock | ({"seating": written["seating"]} if "seating" in written else {})


def _after_the_cut(tournament: Tournament, settings: TournamentSettings) -> Stage:
    sheets, number = tournament.sheets, tournament.stage.number
    rows, withdrawn = cuts.stage_standings(sheets, number), sheets[0].sheet.withdrawn
    stage = Stage(
        settings,
        number=number + 1,
        rounds_before=len(tournament.rounds),
        tables_before=len(tournament.tables),
        withdrawn=withdrawn,
        disqualified=sheets[0].sheet.disqualified,
    )
    if play_off := _play_off_among(tournament, cuts.ties_at_the_line(rows, settings.advance, withdrawn)):
        stage.number, stage.play_off = number, play_off
        stage.entrants = [row.entrant for row in rows if row.entrant in play_off.level - withdrawn]
        stage.settings = settings_for(stage, tournament.event_settings)
    else:
        stage.entrants = cuts.seeds(sheets, cuts.qualifiers(rows, settings.advance, withdrawn), settings)
    return stage


def _play_off_among(tournament: Tournament, ties: list[list[int]]) -> PlayOff | None:
    order, earlier = tournament.play_off, play_offs_so_far(tournament)
    if not (order and has_play_off_order(tournament)) or len(earlier) >= MOST_PLAY_OFFS:
        return None
    played = [play_off.level for play_off in earlier if play_off.order == order]
    ties = [tie for tie in ties if len(tie) >= tournament.settings.table_sizes[0]]
    return next((PlayOff(order, frozenset(tie)) for tie in ties if not any(one >= set(tie) for one in played)), None)
