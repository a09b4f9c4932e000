"""The earlier name of `fairtable_boop.rules.position`, kept for programs that import it."""

from fairtable_boop.rules.position import *  # noqa: F403
