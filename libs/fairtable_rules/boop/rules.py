"""The earlier name of `fairtable_boop.rules.rules`, kept for programs that import it."""

from fairtable_boop.rules.rules import *  # noqa: F403
