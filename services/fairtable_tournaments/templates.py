"""A new tournament's settings: its game's defaults, then a template's, then the organiser's own."""

from typing import Any, get_args

from fairtable_api.tournaments.settings import TemplateName, settings_message
from fairtable_api.tournaments.templates import TournamentTemplate, TournamentTemplates
from fairtable_domain.match_settings import rules_named
from fairtable_pairing.table_sizes import DUEL, formats_for
from fairtable_proto.v1 import tournament_settings_pb2 as pb
from fairtable_rules import Rules
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournaments.settings_io import changes_to, initial_settings, shown_settings

MINUTE, DAY = 60, 86_400


def _templates(rules: Rules[Any]) -> dict[str, dict[str, Any]]:
    """As an organiser would ask for them over HTTP."""
    if sizes := formats_for(rules.seat_counts).get("knockout"):
        finals = {"advance": 8, "format": "knockout"} | ({"best_of": 3} if sizes == DUEL else {})
    else:
        finals = {"advance": max(rules.seat_counts), "rounds": 3}
    return {
        "club_night": {"rounds": 4, "rest": 2 * MINUTE, "seating": 5 * MINUTE},
        "championship": {
            "rounds": 6,
            "clock": {"initial": 10 * MINUTE, "increment": 5} if rules.time_bank else {"per_move": MINUTE},
            "pacing": "manual",
            "seating": 5 * MINUTE,
            "stages": [finals],
            "max_entrants": 64,
            "check_in": True,
            "late_entry": False,
        },
        "slow_league": {"rounds": 5, "clock": {"per_move": DAY}, "rest": DAY},
    }


def new_settings(game: str, template: str, asked: pb.TournamentSettings) -> dict[str, Any]:
    """As the log writes them."""
    if not template:
        return initial_settings(game, asked)
    if template not in (templates := _templates(rules_named(game))):
        raise ApiError("bad_tournament", f"`template` must be one of {', '.join(templates)}")
    written = initial_settings(game, settings_message(templates[template]))
    return written | changes_to(written, asked)


def templates_for(game: str) -> TournamentTemplates:
    if not (suited := formats_for((rules := rules_named(game)).seat_counts)):
        raise ApiError("bad_tournament", f"{rules.title} is for one player, so no format of tournament suits it")

    def shown(template: str = "", **asked: Any) -> Any:
        written = new_settings(game, template, settings_message(asked))
        return shown_settings(TournamentSettings.read(written | {"name": ""}))

    defaults = shown()
    formats: dict[str, dict[str, Any]] = {
        name: {setting: value for setting, value in shown(format=name) if value != getattr(defaults, setting)}
        for name in suited
    }
    templates = [TournamentTemplate(id=name, settings=shown(name)) for name in get_args(TemplateName)]
    return TournamentTemplates(game=game, defaults=defaults, formats=formats, templates=templates)
