"""How errors speak of what they were given."""

from collections.abc import Mapping, Sequence

_LONGEST = 40


def shown(value: object) -> str:
    """Anything at all, made short and safe for a terminal, a log or a record."""
    if isinstance(value, str):
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in value[: _LONGEST + 1])
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        # Python refuses to write out a very long integer.
        return str(value) if abs(value) < 10**20 else "a huge number"
    if isinstance(value, float):
        return str(value)
    if isinstance(value, list | tuple):
        return "a list"
    return "an object" if isinstance(value, Mapping) else shown(type(value).__name__)


def quoted(value: object) -> str:
    """As `shown`, but the text "3" looks different from the number 3."""
    return f'"{shown(value)}"' if isinstance(value, str) else shown(value)


def either(choices: Sequence[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
