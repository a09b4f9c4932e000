"""The entry point."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable, Sequence

from fairtable_cli import installation
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import printable, spell_out_what_cannot_be_encoded

COMMANDS = {
    "up": "start the whole platform on this machine",
    "server": "set up, upgrade or restore a site on one server, with HTTPS and nightly backups",
    "demo": "play, show and verify a match of each game and a small tournament",
    "play": "play a match in this terminal",
    "watch": "list the live matches, or follow one",
    "verify": "check a record or a tournament's bundle, with no server",
    "replay": "draw a record move by move",
    "duel": "play two bots against each other, with no server",
    "new-game": "write the package of a small game that works, for you to change",
    "check-game": "run the tests that every game must pass, with no server",
    "standings": "work out the standings and tie-breaks of a FIDE TRF file",
    "season": "check a season table against its evenings' bundles, with no server",
    "audit": "check that a host's log of seals has only grown",
    "rebuild": "make every derived table again from the events",
    "status": "check a running platform: its services, address, certificate, mail, disk and backup",
    "backup": "copy a platform's data while it runs",
    "restore": "make a platform from a backup",
    "move": "move a data folder's stores into PostgreSQL",
    "secrets": "make the keys, passwords and certificates for a cluster",
    "rotate-key": "sign with a new key from now on",
    "admin": "manage players, roles and the site's settings",
}


def main(argv: Sequence[str] | None = None) -> int:
    spell_out_what_cannot_be_encoded()
    words = list(sys.argv[1:] if argv is None else argv)
    installed = installation.versions()
    # Before the command is imported, which is what would fail.
    if words and words[0] in COMMANDS and (why := installation.why_not(words[0], installed)):
        print(f"fairtable: {why}", file=sys.stderr)
        return 2
    parser = argparse.ArgumentParser(prog="fairtable", description="Board games where anybody can prove what happened.")
    parser.add_argument("--version", action="version", version=", ".join(map(" ".join, installed.items())))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    only_client = installation.PLATFORM not in installed
    for name, summary in COMMANDS.items():
        note = " (not with fairtable-client)" * (name not in installation.CLIENT_COMMANDS and only_client)
        command = commands.add_parser(name, help=summary + note, description=summary[0].upper() + summary[1:] + ".")
        # Only the chosen one is imported, so that `verify` starts at once and loads no network code.
        if words[:1] == [name]:
            module = importlib.import_module(f"fairtable_cli.commands.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words or ["--help"])
    return exit_code_of(lambda: int(arguments.run(arguments)))


def exit_code_of(command: Callable[[], int]) -> int:
    """Runs it, and says why if it fails."""
    try:
        return command()
    except Failure as failure:
        print(printable(f"fairtable: {failure}"), file=sys.stderr)
        return failure.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
