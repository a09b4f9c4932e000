"""`fairtable watch`: lists the live matches, or follows one to its end."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.output.format import counted
from fairtable_cli.output.printing import say
from fairtable_cli.terminal import connection, options, save_record
from fairtable_cli.terminal.match_view import settings_of
from fairtable_cli.terminal.spectate import spectate
from fairtable_client import Client, Table
from fairtable_rules import games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "match",
        type=options.unicode,
        nargs="?",
        metavar="MATCH_ID",
        help="default: the only live match, or else a list",
    )
    connection.add_argument(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the record there when the match ends")


def run(arguments: argparse.Namespace) -> int:
    return connection.run_until_signalled(_watch(arguments.server, arguments.match, arguments.save))


async def _watch(url: str, match: str | None, file: Path | None) -> int:
    async with Client(url) as client:
        key = await connection.host_key(client)
        if not match:
            tables = await client.tables()
            if len(tables) != 1:
                _list(tables, client.url)
                if file:
                    raise Failure("nothing was saved: --save needs one match to follow")
                return 0
            match = tables[0].id
        last = await spectate(client, match.strip())
        if file:
            await save_record.save_and_verify(client, last.id, key, file)
    return 0


def _list(tables: Sequence[Table], url: str) -> None:
    if not tables:
        game = next(iter(games()), "GAME")
        say("No match is live. Start one with:", f"  {connection.command(url, 'play', game, '--name', 'NAME')}")
        return
    for table in tables:
        who = [player.name for player in table.players if player]
        free = [counted(empty, "empty seat")] if (empty := table.players.count(None)) else []
        say(f"{table.id}  {settings_of(table)} · {', '.join(who + free)}")
    say("", f"Follow one with: {connection.command(url, 'watch', 'MATCH_ID')}")
