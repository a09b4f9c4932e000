"""How the bracket overlay cuts a bracket into pages that can be read on a stream."""

import json
import subprocess
from itertools import groupby
from pathlib import Path

from fairtable_pairing.formats.knockout_bracket import draw_of

ROOT = Path(__file__).parents[3]
ASK = "console.log(JSON.stringify(%s.map(overlay.pagesOf)));"


def sides_of(format, seats, size, columns_decided):
    sides = {}
    for (side, column), fixtures in groupby(draw_of(format, seats, size), lambda one: (one.side, one.stage)):
        decided = side != "final" and column <= columns_decided
        ties = [{"slot": one.slot, "decided": decided, "contenders": [{}] * len(one.sources)} for one in fixtures]
        sides.setdefault(side == "losers", []).append(ties)
    return list(sides.values())


def pages_of(brackets):
    source = ROOT / "web/features/broadcast/bracketPages.ts"
    bundle = [ROOT / "node_modules/.bin/esbuild", source, "--bundle", "--global-name=overlay"]
    script = subprocess.check_output(bundle, text=True) + ASK % json.dumps(brackets)
    return json.loads(subprocess.check_output(["node", "--input-type=module"], input=script, text=True, timeout=60))


def test_no_page_is_crowded_and_every_tie_that_is_next_is_on_one():
    formats = ("knockout", 2), ("double_knockout", 2), ("knockout", 4)
    cases = [(*format, size, done) for format in formats for size in (4, 13, 16, 24, 32, 64) for done in (0, 1, 3, 20)]
    brackets = [sides_of(*case) for case in cases]
    counts = {}
    for case, sides, pages in zip(cases, brackets, pages_of(brackets), strict=True):
        counts[case] = len(pages)
        for page in pages:
            assert sum(max(sum(len(tie["contenders"]) for tie in ties) for ties in part) for part in page) <= 32, case
            assert max(map(len, page)) <= 6, case
        shown = {tie["slot"] for page in pages for part in page for ties in part for tie in ties}
        for side in sides:
            due = next((ties for ties in side if not ties[0]["decided"]), side[-1])
            assert {tie["slot"] for tie in due} <= shown, case
    assert [counts["knockout", 2, size, 0] for size in (4, 32, 64)] == [1, 1, 2]
    assert [counts["double_knockout", 2, 64, done] for done in (0, 20)] == [3, 1]
