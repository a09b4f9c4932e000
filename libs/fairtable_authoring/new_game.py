"""Writes the package of a small game that works, for its author to change."""

import keyword
import re
import sys
from importlib.metadata import distributions, entry_points
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from fairtable_rules.messages import quoted
from fairtable_rules.registry import GROUP, LONGEST_NAME, NAME

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "game.py": "$module/__init__.py",
    "rules.en.md": "$module/messages/rules.en.md",
    "test.py": "tests/test_$module.py",
}
"""By its template's name, where each file goes."""


class BadName(ValueError):
    """A game cannot have this name here."""


def new_game(name: str, parent: Path) -> list[Path]:
    """Makes the folder `name`, and returns its files. Raises `BadName`, or `FileExistsError` if it is there."""
    module = name.replace("-", "_")
    _check_name(name, module)
    templates = {path: _template(template) for template, path in _FILES.items()}
    words = [word.capitalize() for word in module.split("_")]
    class_name = "".join(words)
    # A game called `grid` or `none` must not take a name that its code needs.
    if keyword.iskeyword(class_name) or re.search(rf"\b{class_name}\b", _template("game.py")):
        class_name += "Rules"
    values = {"name": name, "module": module, "title": " ".join(words), "Class": class_name}
    (folder := parent / name).mkdir()
    written = []
    for path, template in templates.items():
        written.append(file := folder / Template(path).substitute(values))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(Template(template).substitute(values), encoding="utf-8")
    return written


def _template(name: str) -> str:
    return (files(__package__) / "template" / f"{name}.in").read_text(encoding="utf-8")


def _check_name(name: str, module: str) -> None:
    if not (NAME.fullmatch(name) and name[0].isalpha()):
        raise BadName(
            f"{quoted(name)} cannot be a game's name; use up to {LONGEST_NAME} small letters and digits, with a letter"
            " first and hyphens between words, as in four-in-a-row"
        )
    if module in {taken.replace("-", "_") for taken in entry_points(group=GROUP).names}:
        raise BadName(f"a game called {name} is already installed; choose another name")
    if module.partition("_")[0] == "fairtable":
        raise BadName("names that begin with fairtable are the platform's; choose another")
    if keyword.iskeyword(module) or module in (*sys.stdlib_module_names, "test", "tests") or _is_a_module(module):
        raise BadName(f"Python already uses the name {module}; choose another, such as {name}-game")
    if any(distributions(name=name)):
        raise BadName(f"to install it would replace the package {name}; choose another name, such as {name}-game")


def _is_a_module(name: str) -> bool:
    """Any folder on the path passes for a package, but gives way to a real one."""
    return (spec := find_spec(name)) is not None and spec.origin is not None
