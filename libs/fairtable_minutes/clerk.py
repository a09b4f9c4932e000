"""The earlier name of `fairtable_tournament_log.reducer`, kept for programs that import it."""

from fairtable_tournament_log.reducer import *  # noqa: F403
from fairtable_tournament_log.reducer import apply, from_created
from fairtable_tournament_log.state import InvalidTransition

enter = apply
founded = from_created
OutOfOrder = InvalidTransition
