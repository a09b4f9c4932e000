"""The earlier name of `fairtable_bugrace.rules.racer`, kept for programs that import it."""

from fairtable_bugrace.rules.racer import *  # noqa: F403
