"""The earlier name of `fairtable_rules.messages`, kept for programs that import it."""

from fairtable_rules.messages import *  # noqa: F403
