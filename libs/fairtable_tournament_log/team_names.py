"""Which spellings name the same team or category."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# A comma inside a number, as in "Under 1,500", separates nothing.
_BETWEEN_CATEGORIES = re.compile(r";|(?<!\d),|,(?!\d{3})")


@lru_cache(8192)
def key_of(name: str) -> str:
    """The same for names that differ only in case or spacing. Pairings depend on it, so it must never change."""
    return "".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


@lru_cache(8192)
def categories_in(text: str | None) -> tuple[str, ...]:
    """Someone who is in several has them in one text, such as "Junior, Women"."""
    return tuple(filter(None, map(str.strip, _BETWEEN_CATEGORIES.split(text or ""))))


class Spellings(dict[str, str]):
    """By key, the spelling that came first. Every member goes by it, so that names can be compared as they are."""

    def of(self, name: str | None) -> str | None:
        return self.setdefault(key, name) if name and (key := key_of(name)) else None

    def of_all(self, names: Iterable[str]) -> str | None:
        return ", ".join(dict.fromkeys(filter(None, map(self.of, names)))) or None
