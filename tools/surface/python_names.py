"""The public Python names, as imported objects, so that an alias counts as the thing that it names."""

import ast
import dataclasses
import dis
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from importlib import import_module
from inspect import Parameter
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin

from .entry import Entry, Inventory, entry, show

_WITH_SUBMODULES = ("fairtable_rules", "fairtable_client")
_MODULES = (
    "fairtable_record",
    "fairtable_record.merkle",
    "fairtable_minutes.bundle",
    "fairtable_minutes.clerk",
    "fairtable_pairing.formats",
    "fairtable_pairing.sheet",
    "fairtable_pairing.standings",
)
_NAMES = (
    "fairtable_record.reading:stream_lines",
    "fairtable_pairing.bracket:bracket",
    "fairtable_pairing.legality:why_illegal",
)
_PROTOCOLS = re.compile(r"__(a?(enter|exit|iter|next)|call|len|getitem|contains|lt|hash)__")


def public() -> list[str]:
    """Each as `module:name`. What a module merely imports is not public, unless it is in `__all__`."""
    modules = [*_MODULES, *_WITH_SUBMODULES]
    for package in _WITH_SUBMODULES:
        modules += [each.name for each in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")]
    names = list(_NAMES)
    for module in map(import_module, modules):
        statements = ast.parse(inspect.getsource(module)).body
        imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
        imported = {(alias.asname or alias.name).partition(".")[0] for each in imports for alias in each.names}
        own = [name for name, value in vars(module).items() if name not in imported and not inspect.ismodule(value)]
        names += [f"{module.__name__}:{name}" for name in getattr(module, "__all__", own) if name[0] != "_"]
    return names


def describe(names: list[str]) -> Inventory:
    found = {}
    for name in names:
        with suppress(ImportError, AttributeError):
            found[name] = pkgutil.resolve_name(name)
    classes = {name: value for name, value in found.items() if inspect.isclass(value)}
    inventory = {name: _value(value) for name, value in found.items()}
    for name, cls in classes.items():
        bases = [other for other, base in classes.items() if base in cls.__mro__]
        bases += [base.__name__ for base in cls.__mro__ if base.__module__ == "builtins"]
        inventory[name]["offers"] += [f"is a {base}" for base in bases]
        inventory[name]["offers"] += [f"always has {key}" for key in getattr(cls, "__required_keys__", ())]
        inventory |= {f"{name}.{member}": described for member, described in _members(cls)}
    return inventory


def _members(cls: type) -> Iterator[tuple[str, Entry]]:
    for base in reversed(cls.__mro__):
        if not base.__module__.startswith("fairtable_"):
            continue
        attributes = [*inspect.get_annotations(base), *_assigned_to_self(base)]
        yield from ((name, entry()) for name in attributes if name[0] != "_")
        for name in vars(base):
            if (name[0] != "_" or _PROTOCOLS.fullmatch(name)) and (value := getattr(cls, name, None)) is not None:
                yield name, _value(value)


def _assigned_to_self(cls: type) -> Iterator[str]:
    for method in filter(inspect.isfunction, vars(cls).values()):
        for before, step in pairwise(dis.get_instructions(method)):
            # From Python 3.13, one instruction may load two variables.
            if step.opname == "STORE_ATTR" and before.argrepr.rpartition(", ")[2] == "self":
                yield step.argval


def _value(value: Any) -> Entry:
    if get_origin(value) is Literal:
        return entry(f"allows {choice!r}" for choice in get_args(value))
    if inspect.isclass(value) or inspect.isroutine(value):
        return _callable(value)
    if isinstance(value, Set):
        return entry(f"holds {show(item)}" for item in value)
    if dataclasses.is_dataclass(value):
        return entry(f"has {f.name} {show(getattr(value, f.name))}" for f in dataclasses.fields(value))
    if isinstance(value, Mapping):
        return entry(f"maps {show(key)} to {show(item)}" for key, item in value.items())
    return entry([] if (shown := show(value)) == "an object" else [f"equals {shown}"])


def _callable(function: Callable[..., Any]) -> Entry:
    try:
        parameters = inspect.signature(function).parameters
    except (ValueError, TypeError):  # A TypedDict or an exception may have only a built-in constructor.
        return entry()
    offers, needs = [], []
    if inspect.isroutine(function):
        offers.append("is awaited" if inspect.iscoroutinefunction(function) else "is called without await")
    for position, (name, each) in enumerate(item for item in parameters.items() if item[0] != "self"):
        if each.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            offers.append(f"takes any {each.kind.description} arguments")
            continue
        if each.kind != Parameter.KEYWORD_ONLY:
            offers.append(f"takes `{name}` as argument {position + 1}")
        if each.kind != Parameter.POSITIONAL_ONLY:
            offers.append(f"takes `{name}` by name")
        if each.default is Parameter.empty:
            needs.append(f"`{name}`")
        else:
            offers.append(f"defaults `{name}` to {show(each.default)}")
    return entry(offers, needs)
