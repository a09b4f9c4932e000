"""A game's own messages, for what is drawn or written in Python."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable

from fairtable_rules.optional_parts import optional_folder
from fairtable_rules.registry import games, rules_for

_CHOICE = re.compile(r"\s*(\w+)\s*,\s*(plural|select)\s*,(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Words:
    messages: Mapping[str, str]
    language: str = "en"

    def say(self, label: str, values: Mapping[str, str] | None = None) -> str:
        """The label's message, or else the label, filled in as the page does it. A value may be a key too."""
        filled = {name: self.messages.get(value, value) for name, value in (values or {}).items()}
        return self._filled(self.messages.get(label, label), filled)

    def _filled(self, message: str, values: Mapping[str, str], number: str = "#") -> str:
        pieces = []
        for before, inside in _split_at_braces(message):
            pieces.append(before.replace("#", number))
            if inside is not None:
                pieces.append(self._argument(inside, values, number))
        return "".join(pieces)

    def _argument(self, inside: str, values: Mapping[str, str], number: str) -> str:
        if not (found := _CHOICE.fullmatch(inside)):
            return values.get(inside.partition(",")[0].strip(), f"{{{inside}}}")
        value, plural = values.get(found[1], ""), found[2] == "plural"
        cases = {name.strip(): text for name, text in _split_at_braces(found[3]) if text is not None}
        wanted = (f"={value}", _plural_form(value, self.language), "other") if plural else (value, "other")
        chosen = next((cases[name] for name in wanted if name in cases), "")
        return self._filled(chosen, values, value if plural else number)


@cache
def catalogues(game: str) -> dict[str, dict[str, str]]:
    """By language, then by key."""
    folder = optional_folder(game, "messages")
    files = [file for file in (folder.iterdir() if folder else ()) if file.name.endswith(".json")]
    return {file.name.removesuffix(".json"): _messages_in(game, file) for file in files}


def _messages_in(game: str, file: Traversable) -> dict[str, str]:
    """A faulty file costs its own words, and not the lobby, a picture or a notice."""
    with suppress(ValueError):
        if isinstance(read := json.loads(file.read_bytes()), dict) and all(type(m) is str for m in read.values()):
            return read
    warnings.warn(f"messages/{file.name} of {game} is passed over: it is not a JSON object of texts", stacklevel=1)
    return {}


def words_of(game: str, language: str) -> Words:
    """In English where that language has no message. A game that is not installed has none."""
    own = catalogues(game) if game in games() else {}
    return Words(own.get("en", {}) | own.get(language, {}), language if language in own else "en")


def title_of(game: str, language: str) -> str:
    return words_of(game, language).messages.get("title") or (rules_for(game).title if game in games() else game)


def _split_at_braces(text: str) -> Iterator[tuple[str, str | None]]:
    """What stands before each outermost pair of braces, and what inside it. Then the rest, with None."""
    start = opened = depth = 0
    for at, character in enumerate(text):
        if character == "{":
            opened, depth = opened if depth else at, depth + 1
        elif character == "}" and depth and not (depth := depth - 1):
            yield text[start:opened], text[opened + 1 : at]
            start = at + 1
    yield text[start:], None


def _plural_form(value: str, language: str) -> str:
    if not (digits := value.removeprefix("-")).isdecimal():
        return "other"
    if language != "ru":
        return "one" if digits == "1" else "other"
    tens, units = divmod(int(digits[-2:]), 10)
    return "many" if tens == 1 or not 1 <= units <= 4 else "one" if units == 1 else "few"
