"""Prints what the page must know of formats and settings, as TypeScript."""

import json
from dataclasses import asdict
from typing import Any

from fairtable_pairing.formats import FORMATS
from fairtable_pairing.scoresheet import Format
from fairtable_rules import rules_for
from fairtable_tournament_log.settings import SETTINGS, TournamentSettings, default_settings
from fairtable_tournaments.settings_io import shown_settings


def _defaults(game: str, format: Format) -> dict[str, Any]:
    written = default_settings(rules_for(game), format) | {"name": ""}
    return dict(shown_settings(TournamentSettings.read(written)).model_dump(mode="json"))


usual = _defaults("boop", "swiss")
constants = {
    "FORMATS": {
        name: asdict(format.traits) | {"defaults": {k: v for k, v in _defaults("boop", name).items() if v != usual[k]}}
        for name, format in FORMATS.items()
    },
    "SETTINGS": {
        name: {field: value for field, value in setting._asdict().items() if field not in ("about", "default")}
        for name, setting in SETTINGS.items()
    },
}
print("// Written by `make api-types` from the formats' traits and `TournamentSettings`. Do not edit.\n")
print('import type { Scoring } from "./schema";\n')
for name, value in constants.items():
    print(f"export const {name} = {json.dumps(value, indent=2)} as const;")
print(f"export const DEFAULTS = {json.dumps({name: usual[name] for name in SETTINGS}, indent=2)} as const;")
print(f"export const DUEL_SCORING: Scoring = {json.dumps(usual['scoring'])};")
print(f"export const RACE_SCORING: Scoring = {json.dumps(_defaults('bugrace', 'swiss')['scoring'])};")
