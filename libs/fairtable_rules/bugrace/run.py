"""The earlier name of `fairtable_bugrace.rules.run`, kept for programs that import it."""

from fairtable_bugrace.rules.run import *  # noqa: F403
