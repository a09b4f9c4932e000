"""What the arguments of `play` ask for."""

import argparse
import re
from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_cli.failure import Failure
from fairtable_rules import Json, RulesError, rules_for

BAD_USAGE = 2
_NUMBER = r"(\d{1,6}(?:\.\d{1,3})?)"


@dataclass(frozen=True, slots=True)
class TableRequest:
    game: str
    mode: str | None
    clock: Json | None
    seats: int
    private: bool
    options: Json


def clock(text: str) -> Json:
    if found := re.fullmatch(rf"{_NUMBER}\+{_NUMBER}", text.strip()):
        return {"initial": float(found[1]) * 60, "increment": float(found[2])}
    if found := re.fullmatch(rf"{_NUMBER}s", text.strip().lower()):
        return {"per_move": float(found[1])}
    raise argparse.ArgumentTypeError("write 5+3 for five minutes and three seconds a move, or 30s for each decision")


def option(text: str) -> tuple[str, Any]:
    name, equals, value = unicode(text).partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write NAME=VALUE, such as track=12")
    try:
        return name, orjson.loads(value)
    except orjson.JSONDecodeError:
        return name, value


def unicode(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError("it is not valid UTF-8") from None
    return text


def read(arguments: argparse.Namespace) -> TableRequest | None:
    """None if a match is named instead of a game."""
    given = [flag for flag in ("new", "mode", "clock", "seats", "private", "option") if getattr(arguments, flag)]
    if "-" in arguments.what:
        if given:
            raise Failure(f"--{given[0]} goes with the name of a game; that table's settings are fixed", BAD_USAGE)
        return None
    if not arguments.new and (misplaced := [flag for flag in given if flag not in ("mode", "clock")]):
        raise Failure(f"--{misplaced[0]} is for a table of your own; add --new", BAD_USAGE)
    try:
        rules = rules_for(game := re.sub("[ .]", "", arguments.what.lower()))
    except RulesError as error:
        raise Failure(str(error), BAD_USAGE) from None
    if arguments.mode is not None and arguments.mode not in rules.modes:
        raise Failure(f'{rules.title} has no mode "{arguments.mode}"; choose {" or ".join(rules.modes)}', BAD_USAGE)
    if arguments.clock and "initial" in arguments.clock and not rules.time_bank:
        raise Failure(f"{rules.title} gives a time for each decision, such as --clock 30s", BAD_USAGE)
    options = dict(rules.modes.get(arguments.mode, {})) | dict(arguments.option)
    seats = min(rules.seat_counts) if arguments.seats is None else arguments.seats
    if seats not in rules.seat_counts:
        raise Failure(f"{rules.title} is for {' or '.join(map(str, rules.seat_counts))} players", BAD_USAGE)
    return TableRequest(game, arguments.mode, arguments.clock, seats, arguments.private, options)
