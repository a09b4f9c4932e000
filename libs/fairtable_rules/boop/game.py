"""The earlier name of `fairtable_boop.rules.state`, kept for programs that import it."""

from fairtable_boop.rules.state import *  # noqa: F403
