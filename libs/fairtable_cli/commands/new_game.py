"""`fairtable new-game`: writes a game's first files."""

import argparse
from pathlib import Path

from fairtable_authoring.new_game import BadName, new_game
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the game's name in addresses and records, such as four-in-a-row")
    parser.epilog = "It makes the folder NAME here, and never writes into one that exists."


def run(arguments: argparse.Namespace) -> int:
    name = arguments.name
    try:
        files = new_game(name, Path())
    except BadName as error:
        raise Failure(str(error), 2) from None
    except FileExistsError:
        raise Failure(f"{name} already exists here; choose another name, or run this in another folder", 2) from None
    except OSError as error:
        raise Failure(f"cannot write {error.filename}: {error.strerror}") from None
    rules = next(file for file in files if file.name == "__init__.py")
    say("Wrote a game that works:", *(f"  {file}" for file in files), "", "Install it, check it and play it:")
    say(f"  cd {name}", "  pip install --editable .", f"  fairtable check-game {name}", "  fairtable up", "")
    say(f"It is noughts and crosses for now. Write your own rules in {rules}.")
    return 0
