"""What a game's package may hold beside its rules. Each part is loaded when it is first asked for."""

from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

from fairtable_rules.registry import games, module_of

ModuleName = Literal["ai", "image", "terminal"]


@cache
def _package(game: str) -> str | None:
    """None for a game that is one file."""
    return name if hasattr(import_module(name := module_of(game)), "__path__") else None


@cache
def _has_module(package: str, name: str) -> bool:
    return find_spec(f"{package}.{name}") is not None


def has_module(game: str, name: ModuleName) -> bool:
    """It does not import the module."""
    package = _package(game) if game in games() else None
    return package is not None and _has_module(package, name)


def optional_module(game: str, name: ModuleName) -> ModuleType | None:
    return import_module(f"{_package(game)}.{name}") if has_module(game, name) else None


def optional_folder(game: str, name: Literal["page", "messages"]) -> Traversable | None:
    package = _package(game) if game in games() else None
    return folder if package and (folder := files(package) / name).is_dir() else None
