"""Recomputes the example in docs/reference/record.md from that page's own words. Only the last test uses our code."""

import hashlib
import hmac
import json
import re
from pathlib import Path

from nacl.signing import SigningKey

from fairtable_record import shuffled, verify

PAGE = (Path(__file__).parents[3] / "docs/reference/record.md").read_text("utf-8")
DRAWS = re.findall(r"^\| (\d) \| (\d+) \| (\d) \| ([A-E ]+) \|$", PAGE, re.MULTILINE)


def block(name):
    return PAGE.split(f"```{name}\n")[1].split("\n```")[0]


def dealt():
    return dict(line.split() for line in block("dealt").splitlines())


def test_the_hashes_and_the_signature():
    *events, seal = map(json.loads, block("jsonl").splitlines())
    prev, texts = "0" * 64, []
    for event in events:
        claimed = event.pop("hash")
        texts.append(json.dumps(event, sort_keys=True, separators=(",", ":")))
        assert (event["prev"], hashlib.sha256(texts[-1].encode()).hexdigest()) == (prev, claimed)
        prev = claimed
    assert texts[0] == block("hashed")
    assert block("signed") == f"fairtable-seal-1 demo 2 {prev} {seal['at']}"
    host = SigningKey(bytes(range(32)))
    assert bytes(host.verify_key).hex() == seal["key"]
    assert host.sign(block("signed").encode()).signature.hex() == seal["signature"]


def test_the_draws():
    given, cards, rows = dealt(), list("ABCDE"), []
    secret = bytes.fromhex(given["secret"])
    key = hmac.digest(secret, given["message"].encode(), "sha256")
    stream = hmac.digest(key, b"0 0", "sha256")
    assert hashlib.sha256(secret).hexdigest() == given["commitment"]
    assert (key.hex(), stream.hex()) == (given["key"], given["block"])
    for draw, i in enumerate((4, 3, 2, 1)):
        n = int.from_bytes(stream[4 * draw : 4 * draw + 4])
        assert n < 2**32 - 2**32 % (i + 1)
        j = n % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
        rows.append((str(i), str(n), str(j), " ".join(cards)))
    assert rows == DRAWS


def test_the_verifier_agrees():
    assert verify(block("jsonl").encode()).sound
    assert shuffled(bytes.fromhex(dealt()["secret"]), "demo", ["n0", "n1"], 0, "ABCDE") == DRAWS[-1][3].split()
