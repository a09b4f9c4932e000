"""What pictures, link previews, pushes and mail say. `make page` copies it from the catalogues in web/i18n/locales."""

import json
from importlib.resources import files

# By language, then by key.
MESSAGES: dict[str, dict[str, str]] = json.loads(files("fairtable_pictures").joinpath("messages.json").read_bytes())
