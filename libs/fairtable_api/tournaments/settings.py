"""A tournament's settings in HTTP's units, seconds and points. The plain ones follow from their declarations."""

from typing import Annotated, Any, Literal

import orjson
from pydantic import BaseModel, Field, create_model

from fairtable_api.common import Amount, Clock, Key, RequestModel, Text, Word, in_ms, is_none
from fairtable_proto.v1 import tournament_settings_pb2 as pb
from fairtable_rules.game_info import MOST_SEATS
from fairtable_tournament_log.settings import MOST_ADVANCE, MOST_LATER_STAGES, SETTINGS, Setting

TemplateName = Literal["club_night", "championship", "slow_league"]
Points = Annotated[float, Field(ge=0, le=100, description="To a hundredth.")]
# Where a request is held to more than the log is.
_NARROWER: dict[str, Any] = {"duration": {"ge": 1}, "seating": {"ge": 0.1}, "starts_at": {"le": None, "lt": 2**43}}


def _type_of(setting: Setting) -> Any:
    return Literal[setting.choices] if setting.choices else Amount if setting.duration else type(setting.default)


def _asked(name: str, setting: Setting, **details: Any) -> tuple[Any, Any]:
    scale = 1000 if setting.duration else 1
    default = setting.default // scale if type(setting.default) is int else setting.default
    about = f"{setting.about} Default `{orjson.dumps(default).decode()}`{' seconds' if setting.duration else ''}."
    about += " It cannot be changed while a round stands." if setting.fixed else ""
    least, most = (limit // scale for limit in setting.within)
    limits = {"ge": least, "le": most} | _NARROWER.get(name, {}) if most else {}
    return _type_of(setting) | None, Field(None, **limits, **details or {"description": about})


_asked_fields: dict[str, Any] = {name: _asked(name, setting) for name, setting in SETTINGS.items()}
_shown_fields: dict[str, Any] = {name: _type_of(setting) for name, setting in SETTINGS.items()}
_PlainChanges: Any = create_model("PlainChanges", __base__=RequestModel, **_asked_fields)
_PlainSettings: Any = create_model("PlainSettings", **_shown_fields)
_stage_fields: dict[str, Any] = {
    name: _asked(name, setting, description=f"As the tournament's own `{name}`.", exclude_if=is_none)
    for name, setting in SETTINGS.items()
    if setting.per_stage
}
_PlainStageTerms: Any = create_model("PlainStageTerms", __base__=RequestModel, **_stage_fields)


class StageTerms(_PlainStageTerms):  # type: ignore[misc]
    """A later stage. What is left out is as in the stage before it, but with no `starts_at` it follows the break."""

    advance: int = Field(ge=2, le=MOST_ADVANCE, description="How many go through to it from the stage before.")
    clock: Clock | None = Field(None, exclude_if=is_none)


class ScoringChanges(RequestModel):
    """What is left out keeps the game's default."""

    places: list[Annotated[list[Points], Field(min_length=2, max_length=MOST_SEATS)]] | None = Field(
        None,
        max_length=MOST_SEATS,
        description="A row for each size of table, such as [[5, 1], [5, 3, 1]]. Ties split them.",
    )
    forfeit_win: Points | None = None
    bye: Points | None = None
    requested_bye: Points | None = None
    no_show: Points | None = None


class SettingChanges(_PlainChanges):  # type: ignore[misc]
    """What is left out keeps its default, or the value that it has."""

    name: str | None = Field(None, max_length=200)
    options: dict[str, Any] | None = Field(None, description="The game's table options, such as `mode`.")
    clock: Clock | None = Field(None, description="Default 5+3, or 60 s a decision in a game with no bank.")
    scoring: ScoringChanges | None = None
    stages: list[StageTerms] | None = Field(
        None, max_length=MOST_LATER_STAGES, description="All that follows the first stage. `[]` is nothing."
    )

    def message(self) -> pb.TournamentSettings:
        return settings_message(self.model_dump(exclude_none=True, exclude={"game", "template", "key", "why"}))


class Amendment(SettingChanges):
    """Changes apply to the rounds that are not yet published, and a change of `scoring` to all of them."""

    why: Text | None = None


class NewTournament(SettingChanges):
    name: str = Field(max_length=200)
    game: Word = Field(description="Its name in `GET games`.")
    template: TemplateName | None = Field(None, description="Its settings take the place of the defaults.")
    key: Key | None = None


class Scoring(BaseModel):
    places: list[list[Amount]]
    forfeit_win: Amount
    bye: Amount
    requested_bye: Amount
    no_show: Amount


class TournamentSettings(_PlainSettings):  # type: ignore[misc]
    name: str
    options: dict[str, Any]
    clock: Clock
    scoring: Scoring
    starts_at: int | None
    stages: list[StageTerms] = Field(description="As they were given. The other settings are the first stage's.")


def settings_message(asked: dict[str, Any]) -> pb.TournamentSettings:
    fields = dict(asked)
    if "options" in asked:
        fields["options"] = orjson.dumps(asked["options"])
    if "clock" in asked:
        fields["clock"] = Clock.model_construct(**asked["clock"]).message()
    if "scoring" in asked:
        fields["scoring"] = asked["scoring"] | {"places": [{"points": r} for r in asked["scoring"].get("places", ())]}
    if "stages" in asked:
        fields["stages"] = {"stages": [_stage_message(**terms) for terms in asked["stages"]]}
    for name in asked.keys() & SETTINGS.keys():
        if SETTINGS[name].duration:
            fields[f"{name}_ms"] = in_ms(fields.pop(name))
        elif SETTINGS[name].choices:
            fields[name] = enum_prefix(name) + asked[name].upper()
    return pb.TournamentSettings(**fields)


def _stage_message(advance: int, **terms: Any) -> pb.LaterStage:
    return pb.LaterStage(advance=advance, settings=settings_message(terms))


def enum_prefix(setting: str) -> str:
    """What the names of a setting's choices begin with in the proto, such as `PACING_`."""
    enum: Any = pb.TournamentSettings.DESCRIPTOR.fields_by_name[setting].enum_type
    return str(enum.values[0].name).removesuffix("UNSPECIFIED")
