"""What may be a username."""

import re
import unicodedata

from fairtable_runtime.rpc import ApiError

SHORTEST_USERNAME, LONGEST_USERNAME = 3, 30
# Many scripts cannot be written without marks on their letters.
_USERNAME_KINDS = re.compile("(LM{0,4}|0)+")
# Letters and marks that draw nothing.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def tidy_username(username: str) -> str:
    username = unicodedata.normalize("NFKC", username).strip()
    if not SHORTEST_USERNAME <= len(username) <= LONGEST_USERNAME:
        detail = f"a username has {SHORTEST_USERNAME} to {LONGEST_USERNAME} characters"
        bounds = {"least": str(SHORTEST_USERNAME), "most": str(LONGEST_USERNAME)}
        raise ApiError("bad_username", detail, "username_length", bounds)
    kinds = "".join(map(_kind_of, username))
    if not _USERNAME_KINDS.fullmatch(kinds) or _BLANKS.search(username):
        raise ApiError("bad_username", "a username has only letters, digits, `_`, `-` and `.`", "username_characters")
    return username


def _kind_of(character: str) -> str:
    category = unicodedata.category(character)
    return "0" if category == "Nd" or character in "_-." else category[0]
