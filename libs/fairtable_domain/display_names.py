"""What a player or a tournament may be called, and what people may write."""

import re
import unicodedata

from fairtable_files.characters import GAPS, NEEDED_INVISIBLES, is_blank
from fairtable_runtime.rpc import ApiError

LONGEST_NAME = 64
_PLACEHOLDERS = ("Guest", "Гость")
"""What the page calls a newcomer whom it has not asked for a name, in each of its languages."""
_UNSEEN = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def tidy_name(name: str) -> str:
    name = " ".join(GAPS.sub(" ", unicodedata.normalize("NFC", name)).split())
    # The other invisible characters only disguise a name or disorder a line.
    for character in NEEDED_INVISIBLES.sub("", name):
        if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
            code = f"U+{ord(character):04X}"
            raise ApiError("bad_name", f"a name cannot hold the invisible character {code}", "name_invisible")
    if is_blank(name):
        raise ApiError("bad_name", "a name cannot be empty, or only blank characters", "name_empty")
    if len(name) > LONGEST_NAME:
        detail = f"a name has at most {LONGEST_NAME} characters; this one has {len(name)}"
        raise ApiError("bad_name", detail, "name_too_long", {"most": str(LONGEST_NAME)})
    return name


def is_placeholder(name: str) -> bool:
    """Earlier releases took blank names."""
    return name in _PLACEHOLDERS or is_blank(name)


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or invisible characters."""
    folded = GAPS.sub(" ", unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()))
    return " ".join(_UNSEEN.sub("", folded).split())


def tidy_text(text: str) -> str:
    """A reason or an announcement: it keeps its lines, and loses what could steer a terminal or reorder a page."""
    lines = unicodedata.normalize("NFC", text).replace("\t", " ").splitlines()
    if is_blank(text := "\n".join(map(_without_invisibles, lines)).strip()):
        raise ApiError("invalid", "the text cannot be empty", "text_empty")
    return text


def _without_invisibles(line: str) -> str:
    needed = {at for found in NEEDED_INVISIBLES.finditer(line) for at in range(*found.span())}
    return "".join(c for at, c in enumerate(line) if at in needed or unicodedata.category(c) not in ("Cc", "Cf"))
