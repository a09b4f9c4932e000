"""`fairtable check-game`: runs what every game must pass."""

import argparse

from fairtable_authoring import GameBroken, check_game
from fairtable_authoring.job import MOVES, SECONDS
from fairtable_authoring.report import SKIPPABLE
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say

_DAY = 24 * 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="an installed game, or one of its versions, such as NAME/1")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another seed plays other games (default: 0)")
    parser.add_argument(
        "--moves", type=int, default=MOVES, metavar="N", help=f"about how many to play (default: {MOVES})"
    )
    parser.add_argument(
        "--seconds", type=float, default=SECONDS, metavar="N", help=f"when to stop playing (default: {SECONDS:g})"
    )
    parser.add_argument(
        "--skip", action="append", default=[], choices=SKIPPABLE, help="leave a check out; it can be repeated"
    )
    parser.epilog = "Exit status: 0 if the game passes, 1 if it fails a check or cannot be loaded."


def run(arguments: argparse.Namespace) -> int:
    if arguments.moves < 1 or not 0 < arguments.seconds <= _DAY:
        raise Failure(f"--moves must be at least 1, and --seconds above 0 and at most {_DAY}", 2)
    try:
        report = check_game(
            arguments.name, seed=arguments.seed, moves=arguments.moves, seconds=arguments.seconds, skip=arguments.skip
        )
    except GameBroken as broken:
        report = broken.report
    say(*str(report).split("\n"))
    return 1 if report.fault else 0
