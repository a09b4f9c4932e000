"""The earlier name of `fairtable_pairing.formats.knockout_bracket`, kept for programs that import it."""

from fairtable_pairing.formats.knockout_bracket import *  # noqa: F403
