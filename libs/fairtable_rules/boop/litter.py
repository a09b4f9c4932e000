"""The earlier name of `fairtable_boop.rules.pieces`, kept for programs that import it."""

from fairtable_boop.rules.pieces import *  # noqa: F403
