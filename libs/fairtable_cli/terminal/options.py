"""What the arguments of `play` ask for."""

import argparse
import re
from dataclasses import dataclass
from typing import Any

import orjson

from fairtable_cli.failure import Failure
from fairtable_rules import Json, RulesError, games, rules_for

BAD_USAGE = 2
_SECONDS_IN = {"s": 1, "h": 3600, "d": 24 * 3600}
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
    if found := re.fullmatch(rf"{_NUMBER}([shd])", text.strip().lower()):
        return {"per_move": float(found[1]) * _SECONDS_IN[found[2]]}
    raise argparse.ArgumentTypeError(
        "write 5+3 for five minutes and three seconds a move, or 30s for each decision; 12h and 3d make a slow game"
    )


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
    game = _game_named(arguments.what)
    # A match's id has its shard's number between hyphens.
    if game not in games() and re.search("-[0-9]+-", game):
        if given:
            raise Failure(f"--{given[0]} goes with the name of a game; that table's settings are fixed", BAD_USAGE)
        return None
    if not arguments.new and (misplaced := [flag for flag in given if flag not in ("mode", "clock")]):
        raise Failure(f"--{misplaced[0]} is for a table of your own; add --new", BAD_USAGE)
    try:
        rules = rules_for(game)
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


def _game_named(text: str) -> str:
    """Forgives capitals, spaces and marks, so that a game's title will often do."""
    by_letters = {re.sub("[ ._-]", "", game): game for game in games()}
    return text if text in games() else by_letters.get(re.sub("[ ._-]", "", text.lower()), text)
