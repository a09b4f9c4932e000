"""A public key in the short form that people print, read out and compare."""

DIGITS = 32
"""128 bits: nobody can search for another key that begins the same."""


def fingerprint(key: str) -> str:
    """The key's first digits, in groups of four. They are not a hash, so it can be compared with a key by eye."""
    return " ".join(key[start : start + 4] for start in range(0, DIGITS, 4)).lower()


def is_fingerprint_of(written: str, key: str) -> bool:
    """Case and spacing do not matter."""
    return "".join(written.split()).lower() == key[:DIGITS].lower()


def names_key(written: str, key: str) -> bool:
    """Whether it is the whole key, or its fingerprint."""
    return written.lower() == key or is_fingerprint_of(written, key)
