"""Only for mypy, which fails here if a game's optional parts and their protocols drift apart."""

from fairtable_ai.interface import Analysis, Assessment, Chances, GameAI, WarmUp
from fairtable_boop import Boop
from fairtable_boop import ai as boop_ai
from fairtable_bugrace import BugRace
from fairtable_bugrace import ai as bugrace_ai
from fairtable_rules.analysis_parts import FairPlay, Rounds

BOOP: tuple[FairPlay, GameAI, WarmUp, Chances, Analysis, Assessment] = (
    Boop(),
    boop_ai,
    boop_ai,
    boop_ai,
    boop_ai,
    boop_ai,
)
BUG_RACE: tuple[Rounds, GameAI, WarmUp, Chances] = (BugRace(), bugrace_ai, bugrace_ai, bugrace_ai)
