"""Prints what the page must know of formats and settings, as TypeScript. It asks the server for their defaults."""

import json
from dataclasses import asdict

from fairtable_api.site import LONGEST_SITE_TEXTS, MOST_USES
from fairtable_api.tournaments.event_page import LONGEST_TEXTS
from fairtable_gateway.http.rate_limits import LARGEST_PICTURE
from fairtable_pairing.formats import FORMATS
from fairtable_tournament_log.settings import SETTINGS

constants = {
    "FORMATS": {name: asdict(format.traits) for name, format in FORMATS.items()},
    "SETTINGS": {
        name: {field: value for field, value in setting._asdict().items() if field not in ("about", "default")}
        for name, setting in SETTINGS.items()
    },
    "LONGEST_TEXTS": LONGEST_TEXTS,
    "LARGEST_PICTURE": LARGEST_PICTURE,
    "LONGEST_SITE_TEXTS": LONGEST_SITE_TEXTS,
    "MOST_USES": MOST_USES,
}
print("// Written by `make api-types` from the formats' traits and `TournamentSettings`. Do not edit.\n")
for name, value in constants.items():
    print(f"export const {name} = {json.dumps(value, indent=2)} as const;")
