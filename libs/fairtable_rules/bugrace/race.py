"""The earlier name of `fairtable_bugrace.rules.state`, kept for programs that import it."""

from fairtable_bugrace.rules.state import *  # noqa: F403
