"""Closing a table or a tournament."""

import argparse

from fairtable_cli.output.printing import printable
from fairtable_cli.supervisor.admin_client import addresses, channel
from fairtable_domain import admin_closing
from fairtable_domain.errors import no_such_match
from fairtable_domain.match_ids import engine_of
from fairtable_proto.v1.common_pb2 import Player

_HOST = Player()


def add_acts(acts: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    for name, summary, perform in (
        ("close-table", "annul an unfinished match outside tournaments", _close_table),
        ("close-tournament", "cancel a tournament for good", _close_tournament),
    ):
        act = acts.add_parser(name, help=summary)
        act.add_argument("id", type=printable, metavar="ID", help="as in the address of its page")
        act.add_argument("why", type=printable, metavar="REASON", help="it is public, and everyone in it is told")
        act.set_defaults(perform=perform)


async def _close_table(arguments: argparse.Namespace) -> list[str]:
    if (name := engine_of(arguments.id)) not in addresses(arguments.data):
        raise no_such_match()
    async with channel(arguments.data, "accounts") as accounts, channel(arguments.data, name) as engine:
        await admin_closing.close_table(accounts, engine, arguments.id, _HOST, arguments.why)
    return [f"table {arguments.id} is closed"]


async def _close_tournament(arguments: argparse.Namespace) -> list[str]:
    async with channel(arguments.data, "accounts") as accounts, channel(arguments.data, "tournaments") as tournaments:
        await admin_closing.close_tournament(accounts, tournaments, arguments.id, _HOST, arguments.why)
    return [f"tournament {arguments.id} is closed"]
