"""What the plain table must do just as `fairtable_rules.layout` says."""

import json
import re
import subprocess
from pathlib import Path

from fairtable_rules.layout import SEAT_MARKS

ROOT = Path(__file__).parents[3]
PLAIN = ROOT / "web/games/plain"
CLICKS = [
    ("e2-e4", ["e4", "e2", "e3"], ["e2", "e4"]),
    ("e2e4q", ["e4", "e2"], ["e2", "e4"]),
    ("play 7H", ["7H", "7", "H"], ["7H"]),
    ("10", ["1", "0"], []),
    ("a10-a1", ["a1", "a10"], ["a10", "a1"]),
    ("a12", ["a1"], []),
    ("pass", ["a", "s"], []),
    ("a3", ["a", "3"], ["a", "3"]),
    ("взять туз", ["туз", "я"], ["туз"]),
    ("7♥ 7♥", ["7♥"], ["7♥", "7♥"]),
]


def test_the_clicks_of_an_action_are_those_that_stand_whole_in_it():
    bundle = [ROOT / "node_modules/.bin/esbuild", PLAIN / "layout/clicks.ts", "--bundle", "--global-name=clicks"]
    found = f"{json.dumps(CLICKS)}.map(([action, offered]) => clicks.routesOf([action], offered)[0].clicks)"
    script = f"{subprocess.check_output(bundle, text=True)}console.log(JSON.stringify({found}));"
    answer = subprocess.check_output(["node", "--input-type=module"], input=script, encoding="utf-8", timeout=60)
    assert json.loads(answer) == [clicks for _, _, clicks in CLICKS]


def test_the_page_and_the_pictures_give_a_seat_the_same_mark():
    assert tuple(re.findall(r'\["(\w+)", "(#\w+)"', (PLAIN / "Mark.tsx").read_text())) == SEAT_MARKS
