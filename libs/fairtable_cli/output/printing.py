"""The one way onto the terminal. Records and servers are strangers, and must not be able to steer it."""

import codecs
import io
import sys
import unicodedata

# Persian and emoji need the two joiners, and they move nothing.
_JOINERS = "\u200c\u200d"
_PLAIN = {"─": "-", "│": "|", "┃": "|", "·": ".", "…": "..."} | dict.fromkeys("┌┐└┘", "+")


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c in _JOINERS else "?" for c in text)


def columns_taken(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def say(*lines: str) -> None:
    """A line each: a line break inside one could forge the next."""
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def spell_out_what_cannot_be_encoded() -> None:
    codecs.register_error("fairtable-plain", _plain)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="fairtable-plain")


def _plain(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    # Escaped, not dropped, so that two names in another script can still be told apart.
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(c) or c.encode("ascii", "backslashreplace").decode() for c in missing), error.end
