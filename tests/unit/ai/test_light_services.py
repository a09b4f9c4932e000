"""Only a worker process loads a game's search."""

import subprocess
import sys

PROGRAM = """
import sys
import fairtable_bots.__main__, fairtable_feed.commentary, fairtable_review.disputes.fair_play
from fairtable_rules import rules_for
from fairtable_rules.analysis_parts import has_ai, has_fair_play, has_positions, has_rounds

for game in "boop", "bugrace":
    print(game, has_ai(game), *(has(rules_for(game)) for has in (has_positions, has_fair_play, has_rounds)))
print([name for name in sys.modules if name == "numba" or name.endswith(".ai")])
"""


def test_a_service_learns_what_a_game_offers_without_loading_its_ai():
    printed = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["boop True True True False", "bugrace True False False True", "[]"]
