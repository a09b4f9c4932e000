"""The commands of `fairtable`, with their arguments and flags."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path
from unittest.mock import patch

from .entry import Entry, Inventory, entry, show


def describe() -> Inventory:
    inventory = dict(_options("fairtable", _parser()))
    # A command gets its arguments only when it is the chosen one.
    for name in _commands(_parser()):
        inventory |= _options(f"fairtable {name}", _commands(_parser(name))[name])
    return inventory


def _parser(*words: str) -> argparse.ArgumentParser:
    main = entry_points(group="console_scripts")["fairtable"].load()
    stop = patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit)
    with stop as parse_args, suppress(SystemExit):
        main(list(words))
    parser: argparse.ArgumentParser = parse_args.call_args.args[0]
    return parser


def _commands(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    return next((each.choices for each in parser._actions if isinstance(each, argparse._SubParsersAction)), {})


def _options(command: str, parser: argparse.ArgumentParser) -> Iterator[tuple[str, Entry]]:
    positionals = [action for action in parser._actions if not action.option_strings]
    needs: list[str] = []
    for action in parser._actions:
        names = action.option_strings or [f"argument {positionals.index(action) + 1}"]
        yield from ((f"{command} {name}", entry(_offers(action), _limits(action))) for name in names)
        needs += names if action.required else []
    yield command, entry(needs=needs)
    for name, subcommand in _commands(parser).items():
        yield from _options(f"{command} {name}", subcommand)


def _offers(action: argparse.Action) -> Iterator[str]:
    yield f"has nargs={action.nargs}"
    yield f"defaults to {show(action.default)}"
    yield from (f"allows {choice!r}" for choice in action.choices or ())
    if isinstance(action, argparse._AppendAction):
        yield "can be repeated"
    if action.type in (float, Path):
        yield f"takes any {action.type.__name__}"


def _limits(action: argparse.Action) -> Iterator[str]:
    if action.choices:
        yield "one of a list of values"
    if action.type in (int, float):
        yield "a number"
