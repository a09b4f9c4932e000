"""The earlier name of `fairtable_bugrace.rules.view`, kept for programs that import it."""

from fairtable_bugrace.rules.view import *  # noqa: F403
