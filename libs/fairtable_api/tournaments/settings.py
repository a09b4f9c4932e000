"""A tournament's settings in HTTP's units, seconds and points. The plain ones follow from their declarations."""

from typing import Annotated, Any, Literal

import orjson
from pydantic import BaseModel, Field, create_model

from fairtable_api.common import Amount, Clock, Key, RequestModel, Text, Word, in_ms
from fairtable_proto.v1 import tournament_settings_pb2 as pb
from fairtable_tournament_log.settings import SETTINGS, Setting

Points = Annotated[float, Field(ge=0, le=100, description="To a hundredth.")]
# Where a request is held to more than the log is.
_NARROWER: dict[str, Any] = {"duration": {"ge": 1}, "seating": {"ge": 0.1}, "starts_at": {"le": None, "lt": 2**43}}


def _type_of(setting: Setting) -> Any:
    return Literal[setting.choices] if setting.choices else Amount if setting.duration else type(setting.default)


def _asked(name: str, setting: Setting) -> tuple[Any, Any]:
    scale = 1000 if setting.duration else 1
    default = setting.default // scale if type(setting.default) is int else setting.default
    about = f"{setting.about} Default `{orjson.dumps(default).decode()}`{' seconds' if setting.duration else ''}."
    about += " It cannot be changed while a round stands." if setting.fixed else ""
    least, most = (limit // scale for limit in setting.within)
    limits = {"ge": least, "le": most} | _NARROWER.get(name, {}) if most else {}
    return _type_of(setting) | None, Field(None, description=about, **limits)


_asked_fields: dict[str, Any] = {name: _asked(name, setting) for name, setting in SETTINGS.items()}
_shown_fields: dict[str, Any] = {name: _type_of(setting) for name, setting in SETTINGS.items()}
_PlainChanges: Any = create_model("PlainChanges", __base__=RequestModel, **_asked_fields)
_PlainSettings: Any = create_model("PlainSettings", **_shown_fields)


class ScoringChanges(RequestModel):
    """What is left out keeps the game's default."""

    places: list[Annotated[list[Points], Field(min_length=2, max_length=4)]] | None = Field(
        None, max_length=3, description="A row for each size of table, such as [[5, 1], [5, 3, 1]]. Ties split them."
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

    def message(self) -> pb.TournamentSettings:
        return settings_message(self.model_dump(exclude_none=True, exclude={"game", "key", "why"}))


class Amendment(SettingChanges):
    """Changes apply to the rounds that are not yet published, and a change of `scoring` to all of them."""

    why: Text | None = None


class NewTournament(SettingChanges):
    name: str = Field(max_length=200)
    game: Word = Field(examples=["boop"])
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


def settings_message(asked: dict[str, Any]) -> pb.TournamentSettings:
    fields = dict(asked)
    if "options" in asked:
        fields["options"] = orjson.dumps(asked["options"])
    if "clock" in asked:
        fields["clock"] = Clock.model_construct(**asked["clock"]).message()
    if "scoring" in asked:
        fields["scoring"] = asked["scoring"] | {"places": [{"points": r} for r in asked["scoring"].get("places", ())]}
    for name in asked.keys() & SETTINGS.keys():
        if SETTINGS[name].duration:
            fields[f"{name}_ms"] = in_ms(fields.pop(name))
        elif SETTINGS[name].choices:
            fields[name] = enum_prefix(name) + asked[name].upper()
    return pb.TournamentSettings(**fields)


def enum_prefix(setting: str) -> str:
    """What the names of a setting's choices begin with in the proto, such as `PACING_`."""
    enum: Any = pb.TournamentSettings.DESCRIPTOR.fields_by_name[setting].enum_type
    return str(enum.values[0].name).removesuffix("UNSPECIFIED")
