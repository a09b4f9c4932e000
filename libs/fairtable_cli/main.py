"""The entry point."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import printable, spell_out_what_cannot_be_encoded

COMMANDS = {
    "up": "start the whole platform on this machine",
    "demo": "play, show and verify a match of each game and a small tournament",
    "play": "play a match in this terminal",
    "watch": "list the live matches, or follow one",
    "verify": "check a record or a tournament's bundle, with no server",
    "replay": "draw a record move by move",
    "duel": "play two bots against each other, with no server",
    "standings": "work out the standings and tie-breaks of a FIDE TRF file",
    "audit": "check that a host's log of seals has only grown",
    "rebuild": "make every derived table again from the events",
    "status": "say how each service of a running platform is",
    "backup": "copy a platform's data while it runs",
    "restore": "make a platform from a backup",
    "move": "move a data folder's stores into PostgreSQL",
    "secrets": "make the keys, passwords and certificates for a cluster",
    "rotate-key": "sign with a new key from now on",
    "admin": "manage roles, bans, names and passwords",
}


def main(argv: Sequence[str] | None = None) -> int:
    spell_out_what_cannot_be_encoded()
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="fairtable", description="Board games where anybody can prove what happened.")
    parser.add_argument("--version", action="version", version=f"fairtable {version('fairtable')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        # Only the chosen one is imported, so that `verify` starts at once and loads no network code.
        if words[:1] == [name]:
            module = importlib.import_module(f"fairtable_cli.commands.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words or ["--help"])
    try:
        return int(arguments.run(arguments))
    except Failure as failure:
        print(printable(f"fairtable: {failure}"), file=sys.stderr)
        return failure.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
