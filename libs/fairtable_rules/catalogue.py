"""The earlier name of `fairtable_rules.registry`, kept for programs that import it."""

from fairtable_rules.registry import *  # noqa: F403
