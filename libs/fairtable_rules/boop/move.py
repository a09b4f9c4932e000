"""The earlier name of `fairtable_boop.rules.move`, kept for programs that import it."""

from fairtable_boop.rules.move import *  # noqa: F403
