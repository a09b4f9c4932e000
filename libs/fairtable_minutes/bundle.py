"""The earlier name of `fairtable_tournament_log.bundle`, kept for programs that import it."""

from fairtable_tournament_log.bundle import *  # noqa: F403
