"""How a fault's text shows calls, values and viewers."""

from typing import Any

from fairtable_rules import ALL, Viewer

_WIDTH = 110


def written(method: str, *arguments: Any) -> str:
    """A call as the author would type it."""
    first = {"start": [], "layout": ["view"]}.get(method, ["state"])
    return f"`{method}({', '.join([*first, *(brief(one, 60) for one in arguments[len(first) :])])})`"


def brief(value: Any, longest: int = 300) -> str:
    text = "ALL" if value is ALL else repr(value)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def both(one: Any, other: Any) -> str:
    """Two values, one under the other, from shortly before their first difference."""
    texts = [value if isinstance(value, str) else repr(value) for value in (one, other)]
    same = next((at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts)))
    start = same - _WIDTH // 3 if same > _WIDTH * 2 // 3 else 0
    end = start + _WIDTH
    return "\n".join(f"    {'…' * bool(start)}{text[start:end]}{'…' * (len(text) > end)}" for text in texts)


def name_of(viewer: Viewer) -> str:
    return "the public" if viewer is None else "ALL" if viewer is ALL else f"seat {viewer}"
