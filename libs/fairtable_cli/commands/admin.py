"""`fairtable admin`: what admins do, for whoever can read the data folder of a running platform."""

import argparse
import asyncio
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from fairtable_cli.administration import closing, lookups, site
from fairtable_cli.administration.wording import event_line, time_of
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import printable
from fairtable_cli.supervisor import admin_client, running_site
from fairtable_proto.v1 import accounts_pb2 as pb
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_runtime.rpc import ApiError, call

if TYPE_CHECKING:
    from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceAsyncStub

ROLES = {
    "admin": "grants roles, moderates players and sets the site up",
    "arbiter": "is an arbiter of the whole site",
    "organiser": "runs rated tournaments",
}
MODERATION = {
    "ban": "turn a player and their bots away",
    "unban": "lift a ban",
    "rename": "change a name, a username or both",
    "reset-password": "give a temporary password, and sign the account out everywhere",
    "events": "show what has been done to an account, and by whom",
}
BEYOND_ACCOUNTS = ("waiting", "close-table", "close-tournament")
"""They call other services too, so a refusal must say which one is away."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("data"), metavar="DIR", help="default: ./data")
    subcommands = parser.add_subparsers(dest="act", metavar="ACT", required=True)
    for name, summary in (("grant", "give an account a role"), ("revoke", "take a role away")):
        act = subcommands.add_parser(name, help=summary)
        act.add_argument("username", type=printable, metavar="USERNAME")
        meanings = "; ".join(f"{role} {meaning}" for role, meaning in ROLES.items())
        act.add_argument("role", type=str.lower, choices=ROLES, metavar="ROLE", help=meanings)
    subcommands.add_parser("list", help="show who holds each role")
    for name, summary in MODERATION.items():
        act = subcommands.add_parser(name, help=summary)
        act.add_argument("username", type=printable, metavar="PLAYER", help="a username, or a player's id")
    subcommands.choices["ban"].add_argument("why", type=printable, metavar="REASON", help="the player is told it")
    subcommands.choices["rename"].add_argument("--name", type=printable, help="the name that others see")
    subcommands.choices["rename"].add_argument("--username", type=printable, dest="new_username", metavar="USERNAME")
    for act in subcommands.choices.values():
        act.set_defaults(perform=_on_accounts)
    for part in (lookups, closing, site):
        part.add_acts(subcommands)
    for act in subcommands.choices.values():
        act.add_argument("--data", type=Path, default=argparse.SUPPRESS, metavar="DIR", help="default: ./data")


def run(arguments: argparse.Namespace) -> int:
    for line in asyncio.run(_act(arguments)):
        print(printable(line))
    return 0


async def _act(arguments: argparse.Namespace) -> list[str]:
    try:
        return list(await arguments.perform(arguments))
    except ApiError as refused:
        if refused.code == "no_such_player" and arguments.act in ("grant", "revoke"):
            raise Failure(f"no account has the username {arguments.username}; they must open one first") from None
        # A platform that was killed leaves its addresses behind.
        if refused.code == "bad_pass" or (refused.code == "unavailable" and arguments.act not in BEYOND_ACCOUNTS):
            raise running_site.not_running(arguments.data) from None
        raise Failure(refused.detail) from None


async def _on_accounts(arguments: argparse.Namespace) -> list[str]:
    async with admin_client.channel(arguments.data, "accounts") as channel:
        accounts = AccountsServiceStub(channel)
        if arguments.act == "list":
            return await _list(accounts)
        if arguments.act in MODERATION:
            return await _moderate(accounts, arguments)
        return [await _set(accounts, arguments.username, arguments.role, arguments.act == "grant")]


async def _set(accounts: "AccountsServiceAsyncStub", username: str, role: str, held: bool) -> str:
    found = await call(accounts.FindPlayer, pb.FindPlayerRequest(username=username))
    done = await call(accounts.SetRole, pb.SetRoleRequest(player=found.player.id, role=role, held=held))
    state = ("is already", "is now") if held else ("was not", "is no longer")
    return f"{found.username} {state[done.changed]} an {role}"


async def _moderate(accounts: "AccountsServiceAsyncStub", arguments: argparse.Namespace) -> list[str]:
    id = who = arguments.username
    if not re.fullmatch("[pb][0-9a-f]{20}", who):
        id = (await call(accounts.FindPlayer, pb.FindPlayerRequest(username=who.removeprefix("@")))).player.id
    if arguments.act == "events":
        return [*map(event_line, (await call(accounts.GetDossier, pb.GetDossierRequest(player=id))).events)]
    if arguments.act == "reset-password":
        reset = await call(accounts.ResetPassword, pb.ResetPasswordRequest(player=id))
        return [f"{who} can sign in until {time_of(reset.expires_at)} with the password {reset.password}"]
    if arguments.act == "rename":
        if arguments.name is None and arguments.new_username is None:
            raise Failure("give the new --name, the new --username, or both")
        now = await call(
            accounts.Rename, pb.RenameRequest(player=id, name=arguments.name, username=arguments.new_username)
        )
        return [f"{who} is now {now.player.name}" + (f", with the username {now.username}" if now.username else "")]
    banned = arguments.act == "ban"
    done = await call(accounts.SetBan, pb.SetBanRequest(player=id, banned=banned, why=arguments.why if banned else ""))
    state = ("is already", "is now") if banned else ("was not", "is no longer")
    return [f"{who} {state[done.changed]} banned"]


async def _list(accounts: "AccountsServiceAsyncStub") -> list[str]:
    grants = (await call(accounts.ListRoles, pb.ListRolesRequest())).grants
    width = max((len(grant.username) for grant in grants), default=0)
    return [
        f"{grant.role:<9}  {grant.username:<{width}}  granted by {grant.by or 'the host'}"
        f" on {datetime.fromtimestamp(grant.at / 1000, UTC):%Y-%m-%d}"
        for grant in grants
    ] or ["Nobody holds a role. `fairtable admin grant USERNAME admin` names the first admin, or `link` makes a link."]
