"""The earlier name of `fairtable_boop.rules.board`, kept for programs that import it."""

from fairtable_boop.rules.board import *  # noqa: F403
