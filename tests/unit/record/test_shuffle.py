import hashlib
import hmac
import random
from collections import Counter

import pytest
import rfc8785

from fairtable_record import commitment_to, shuffle, shuffled


def by_the_book(secret, match, nonces, k, cards):
    """The published steps, one by one, with nothing from the library."""
    key = hmac.new(secret, rfc8785.dumps([match, nonces]), hashlib.sha256).digest()
    cards, unread, block = sorted(cards), b"", 0
    i = len(cards) - 1
    while i >= 1:
        if not unread:
            unread, block = hmac.new(key, b"%d %d" % (k, block), hashlib.sha256).digest(), block + 1
        number, unread = int.from_bytes(unread[:4], "big"), unread[4:]
        if number < (1 << 32) - (1 << 32) % (i + 1):
            cards[i], cards[number % (i + 1)] = cards[number % (i + 1)], cards[i]
            i -= 1
    return cards


@pytest.mark.parametrize("size", [0, 1, 2, 9, 70, 500])
def test_the_shuffle_follows_the_published_steps(size):
    dice = random.Random(size)
    for k in range(20):
        nonces = dice.choices(
            ["", "n", 'a"b\\', "Жук 🐞", "\u2028\n\x7f", dice.randbytes(32).hex()], k=dice.randint(2, 4)
        )
        cards = [f"L{dice.randrange(99)}" for _ in range(size)]
        arguments = dice.randbytes(32), f"bugrace-0-{k}", nonces, k, cards
        assert shuffled(*arguments) == by_the_book(*arguments)


def test_a_number_that_would_favour_low_cards_is_passed_over(monkeypatch):
    # Too rare to meet by chance: among three cards, only the very highest number is unfair.
    monkeypatch.setattr(shuffle, "_numbers", lambda *_: iter([2**32 - 1, 2, 1]))
    assert shuffled(bytes(32), "m", [], 0, "abc") == ["a", "b", "c"]


def test_every_input_changes_the_order():
    cards = [str(n) for n in range(30)]
    inputs = [
        (bytes(32), "m", ["a", "b"], 0),
        (b"\1" * 32, "m", ["a", "b"], 0),
        (bytes(32), "n", ["a", "b"], 0),
        (bytes(32), "m", ["b", "a"], 0),
        (bytes(32), "m", ["ab", ""], 0),
        (bytes(32), "m", ["a", "b"], 1),
    ]
    assert len({tuple(shuffled(*given, cards)) for given in inputs}) == len(inputs)


def test_all_orders_are_about_equally_likely():
    orders = Counter(tuple(shuffled(bytes(32), "m", [], k, "abc")) for k in range(6000))
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())


def test_the_commitment_is_the_hash_of_the_secrets_bytes():
    assert commitment_to(bytes(32)) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
