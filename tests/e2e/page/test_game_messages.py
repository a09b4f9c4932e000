"""The site's messages are compiled by a library, and a game's are filled in by the page. The two must agree."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[3]
SCRIPT = r"""
import { readFileSync } from "node:fs";
import MessageFormat from "@messageformat/core";
import { compile } from "./web/i18n/messageFormat.ts";

const pairs = [];
for (const folder of ["games/fairtable_boop/messages", "games/fairtable_bugrace/messages", "web/i18n/locales"])
  for (const code of ["en", "ru"]) {
    const messages = Object.values(JSON.parse(readFileSync(`${folder}/${code}.json`, "utf8")));
    messages.push("'{'{n, plural, offset:1 =0 {} =1 {nobody} one {# {kind, select, cat {# cat} other {}}} other {#}}");
    for (const message of messages.filter((text) => text.includes("{"))) {
      const [theirs, ours] = [new MessageFormat(code).compile(message), compile(message, code)];
      for (const value of [0, 1, 2, 3, 21, 1234]) {
        const values = new Proxy({}, { get: (_, name) => (message.includes(`{${name}, select,`) ? "cat" : value) });
        pairs.push([String(theirs(values)), ours(values)]);
      }
    }
  }
console.log(JSON.stringify({ pairs, broken: compile("{half", "en")() }));
"""


def test_a_games_message_reads_as_it_would_if_it_were_compiled():
    bundle = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--platform=node"]
    script = subprocess.check_output(bundle, input=SCRIPT, text=True, cwd=ROOT)
    said = json.loads(subprocess.check_output(["node", "--input-type=commonjs"], input=script, text=True, cwd=ROOT))
    assert len(said["pairs"]) > 1000
    assert [pair for pair in said["pairs"] if pair[0] != pair[1]] == []
    assert said["broken"] == "{half"
