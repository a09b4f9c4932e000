"""The earlier name of `fairtable_boop.rules.turn`, kept for programs that import it."""

from fairtable_boop.rules.turn import *  # noqa: F403
