"""How the page reads the server's clock from the `Date` of its answers."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[3]
BROWSER = """
let passed = 0;
globalThis.location = { pathname: "/" };
globalThis.self = globalThis.top = globalThis;
performance.now = () => passed;
Date.now = () => 1.8e12;
"""
ASK = """
for (const [behind, takes] of %s) {
  globalThis.fetch = async () => {
    const headers = { Date: new Date(1.8e12 + passed - behind).toUTCString() };
    passed += takes;
    return new Response("", { headers });
  };
  await page.request("GET", "me");
  console.log(page.onOurClock(0));
}
"""


def skews_after(*answers):
    """Each answer is how far the server's clock is behind ours, and how long it takes after being dated."""
    bundle = [ROOT / "node_modules/.bin/esbuild", ROOT / "web/api/request.ts", "--bundle", "--global-name=page"]
    script = BROWSER + subprocess.check_output(bundle, text=True) + ASK % json.dumps(answers)
    said = subprocess.check_output(["node", "--input-type=module"], input=script, text=True, timeout=60)
    return [int(line) for line in said.split()]


def test_a_slow_answer_moves_no_countdown_but_a_wrong_clock_does():
    answers = (0, 0), (0, 18_000), (61_000, 0), (61_000, 18_000), (-59_000, 0)
    assert skews_after(*answers) == [0, 0, 60_000, 60_000, -60_000]
