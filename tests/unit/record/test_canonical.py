import hashlib
import json
import random

import pytest
import rfc8785
from nacl.signing import VerifyKey

from fairtable_record.canonical import canonical, why_not_canonical
from tests.support.record_builder import HOST, boop

ASCII = [chr(code) for code in range(128)]
LETTERS = [*ASCII, *"\x80\xa0é\u2028\u2029\ufeff\uffffЖ猫🐞\U0010ffff"]


def anything(dice, depth=0):
    match dice.randrange(5 if depth < 4 else 3):
        case 0:
            return dice.choice([None, True, False, 0, 2**53 - 1, 1 - 2**53])
        case 1:
            return dice.randint(-(10 ** dice.randrange(16)), 10 ** dice.randrange(16))
        case 2:
            return "".join(dice.choices(LETTERS, k=dice.randrange(12)))
        case 3:
            return [anything(dice, depth + 1) for _ in range(dice.randrange(5))]
    return {"".join(dice.choices(ASCII, k=dice.randrange(4))): anything(dice, depth + 1) for _ in range(5)}


def test_canonical_json_is_rfc_8785():
    dice = random.Random(8785)
    for value in ["".join(LETTERS), *(anything(dice) for _ in range(2000))]:
        assert why_not_canonical(value) is None
        assert canonical(value) == rfc8785.dumps(value)


@pytest.mark.parametrize("value", [1.0, float("nan"), 2**53, -(2**53), {"ж": 1}, "\ud800"], ids=ascii)
def test_what_writers_could_disagree_on_is_refused(value):
    assert why_not_canonical({"data": [0, {"deep": value}]})


def test_a_stranger_can_repeat_the_hashes_and_signatures():
    match = boop(names=["Жук\u2028", "🐞"])
    *events, seal = map(json.loads, match.record().splitlines())
    before = "0" * 64
    for event in events:
        claimed = event.pop("hash")
        assert (event["prev"], hashlib.sha256(rfc8785.dumps(event)).hexdigest()) == (before, claimed)
        before = claimed
    key, (receipt,) = VerifyKey(bytes.fromhex(HOST.public)), match.receipts(len(events))
    about = f"{match.match.id} {len(events)} {before}"
    assert key.verify(f"fairtable-seal-1 {about} {seal['at']}".encode(), bytes.fromhex(seal["signature"]))
    assert key.verify(f"fairtable-receipt-1 {about}".encode(), bytes.fromhex(receipt.signature))
