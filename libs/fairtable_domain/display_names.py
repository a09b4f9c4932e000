"""What a player or a tournament may be called, and what people may write."""

import unicodedata

from fairtable_runtime.rpc import ApiError

LONGEST_NAME = 64
# Persian and emoji need these two; other invisible characters only disguise a name or disorder a line.
_JOINERS = "\u200c\u200d"


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    for character in name:
        if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in _JOINERS:
            code = f"U+{ord(character):04X}"
            raise ApiError("bad_name", f"a name cannot hold the invisible character {code}", "name_invisible")
    if not name.strip(_JOINERS + " "):
        raise ApiError("bad_name", "a name cannot be empty", "name_empty")
    if len(name) > LONGEST_NAME:
        detail = f"a name has at most {LONGEST_NAME} characters; this one has {len(name)}"
        raise ApiError("bad_name", detail, "name_too_long", {"most": str(LONGEST_NAME)})
    return name


def tidy_text(text: str) -> str:
    """A reason or an announcement: it keeps its lines, and loses what could steer a terminal or reorder a page."""
    lines = unicodedata.normalize("NFC", text).replace("\t", " ").splitlines()
    kept = ("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf") or c in _JOINERS) for line in lines)
    if not (text := "\n".join(kept).strip()):
        raise ApiError("invalid", "the text cannot be empty", "text_empty")
    return text
