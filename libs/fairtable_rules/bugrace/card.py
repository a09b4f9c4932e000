"""The earlier name of `fairtable_bugrace.rules.card`, kept for programs that import it."""

from fairtable_bugrace.rules.card import *  # noqa: F403
