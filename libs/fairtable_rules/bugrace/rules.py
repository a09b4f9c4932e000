"""The earlier name of `fairtable_bugrace.rules.rules`, kept for programs that import it."""

from fairtable_bugrace.rules.rules import *  # noqa: F403
