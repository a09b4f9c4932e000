"""Which characters draw nothing, and how a file's text is quoted in a message.

A name is held to the same rule whether it is typed or comes from a roster.
"""

import re
import unicodedata

# Persian and emoji need the two joiners. The flag of a region, such as Scotland, is spelt in tag characters.
NEEDED_INVISIBLES = re.compile("[\u200c\u200d]|\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f")
# Unicode calls these letters and symbols, but each is drawn as a gap.
GAPS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
_RESERVED_AS_INVISIBLE = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_QUOTED = 64


def is_blank(text: str) -> bool:
    """A mark, such as an accent or a variation selector, is nothing without a character to stand on."""
    kinds = map(unicodedata.category, _RESERVED_AS_INVISIBLE.sub("", GAPS.sub("", text)))
    return all(kind[0] in "MZ" or kind in ("Cc", "Cf", "Cs") for kind in kinds)


def quote(text: str) -> str:
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:_QUOTED])
    return shown + "…" * (len(text) > _QUOTED)
