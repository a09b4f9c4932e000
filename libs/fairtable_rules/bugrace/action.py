"""The earlier name of `fairtable_bugrace.rules.action`, kept for programs that import it."""

from fairtable_bugrace.rules.action import *  # noqa: F403
