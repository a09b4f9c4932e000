"""The earlier name of `fairtable_bugrace.rules.options`, kept for programs that import it."""

from fairtable_bugrace.rules.options import *  # noqa: F403
