"""Settings between the API, which has seconds and points, and the log, which has only whole numbers."""

from collections.abc import Collection
from typing import Any

import orjson

from fairtable_api.common import Clock
from fairtable_api.tournaments import settings as api
from fairtable_domain.display_names import tidy_name
from fairtable_domain.match_settings import rules_named
from fairtable_pairing.scoresheet import POINT
from fairtable_proto.v1 import tournament_settings_pb2 as pb
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.settings import AWARDS, SETTINGS, STAGE_TERMS, TournamentSettings, default_settings
from fairtable_tournaments.slow_settings import fit_stages_to_pace, fit_to_pace


def points(units: int) -> float:
    return round(units / POINT, 4) if units % POINT else units // POINT


def initial_settings(game: str, asked: pb.TournamentSettings) -> dict[str, Any]:
    defaults = default_settings(rules_named(game), _plain(asked).get("format", "swiss"))
    return defaults | changes_to(defaults, asked)


def changes_to(written: dict[str, Any], asked: pb.TournamentSettings) -> dict[str, Any]:
    """Only what differs, so that a form may send every field."""
    wanted = terms_in(asked)
    if asked.HasField("name"):
        wanted["name"] = tidy_name(asked.name)
    if asked.HasField("options"):
        wanted["options"] = orjson.loads(asked.options)
    if asked.HasField("scoring"):
        awards = {field.name: _in_units(value) for field, value in asked.scoring.ListFields() if field.name in AWARDS}
        places = [[_in_units(value) for value in row.points] for row in asked.scoring.places]
        rows = {len(row): row for row in written["scoring"]["places"] + places}
        wanted["scoring"] = written["scoring"] | awards | {"places": [rows[size] for size in sorted(rows)]}
    current: dict[str, Any] = {name: setting.default for name, setting in SETTINGS.items()} | {"stages": []} | written
    wanted = fit_to_pace(current, wanted)
    if asked.HasField("stages"):
        wanted["stages"] = [_stage_terms(stage) for stage in asked.stages.stages]
    changes = {name: value for name, value in wanted.items() if current.get(name) != value}
    if changes and (stages := fit_stages_to_pace(current | changes)) != current["stages"]:
        return changes | {"stages": stages}
    return {name: value for name, value in changes.items() if name != "stages"}


def terms_in(asked: pb.TournamentSettings) -> dict[str, Any]:
    """The plain settings and the clock."""
    terms = _plain(asked)
    if asked.HasField("clock"):
        bank = {"initial": asked.clock.initial_ms, "increment": asked.clock.increment_ms}
        terms["clock"] = {"per_move": asked.clock.per_move_ms} if asked.clock.per_move_ms else bank
    return terms


def _stage_terms(stage: pb.LaterStage) -> dict[str, Any]:
    terms = {"advance": stage.advance} | terms_in(stage.settings)
    return {name: value for name, value in terms.items() if (name, value) != ("starts_at", 0)}


def shown_stage(settings: TournamentSettings, names: Collection[str] = STAGE_TERMS) -> api.StageTerms:
    """A later stage's terms: all of them, or those named."""
    terms = dict(shown_settings(settings)) | {"advance": settings.advance}
    shown: api.StageTerms = api.StageTerms.model_construct(**{name: terms[name] for name in names})
    return shown


def shown_settings(settings: TournamentSettings) -> api.TournamentSettings:
    plain = {name: getattr(settings, name) for name in SETTINGS}
    plain |= {name: plain[name] / 1000 for name, setting in SETTINGS.items() if setting.duration}
    clock: dict[str, Any] = {name: ms / 1000 for name, ms in settings.clock.written().items()}
    return api.TournamentSettings(
        **plain | {"starts_at": settings.starts_at or None},
        stages=[shown_stage(stage, stage.own_terms) for stage in settings.stages],
        name=settings.name,
        options=settings.options,
        clock=Clock.model_construct(**clock),
        scoring=api.Scoring(
            places=[[points(units) for units in row] for row in settings.scoring.places.values()],
            **{award: points(getattr(settings.scoring, award)) for award in AWARDS},
        ),
    )


def _plain(asked: pb.TournamentSettings) -> dict[str, Any]:
    plain = {}
    for field, value in asked.ListFields():
        if (name := field.name.removesuffix("_ms")) in SETTINGS:
            plain[name] = _choice(name, field.enum_type, value) if field.enum_type else value
    return plain


def _choice(name: str, enum: Any, number: int) -> str:
    if not number or number not in enum.values_by_number:
        raise ApiError("bad_tournament", f"`{name}` must be one of {', '.join(SETTINGS[name].choices)}")
    return str(enum.values_by_number[number].name).removeprefix(api.enum_prefix(name)).lower()


def _in_units(value: float) -> int:
    if not 0 <= value <= 100 or abs(value * 100 - round(value * 100)) > 1e-6:
        raise ApiError("bad_tournament", f"a score is from 0 to 100 in whole hundredths, which {value} is not")
    return round(value * 100) * (POINT // 100)
