"""The earlier name of `fairtable_bugrace.rules.bug`, kept for programs that import it."""

from fairtable_bugrace.rules.bug import *  # noqa: F403
