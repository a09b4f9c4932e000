"""Tools for a game's author: the checks that every game must pass, and a new game's first files."""

from fairtable_authoring.checking import check_calls, check_game
from fairtable_authoring.report import Fault, GameBroken, Report

__all__ = ["Fault", "GameBroken", "Report", "check_calls", "check_game"]
