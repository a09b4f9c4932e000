"""Players, the admins' log, and what waits for an admin."""

import argparse
import json
from typing import Any

from fairtable_cli.administration.wording import event_line, time_of
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import printable
from fairtable_cli.supervisor import admin_client
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import ListRolesRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.chat_pb2 import GetChatModerationRequest
from fairtable_proto.v1.chat_pb2_grpc import ChatServiceStub
from fairtable_proto.v1.review_pb2 import ListCasesRequest
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceStub
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from fairtable_runtime.rpc import call

PAGE, SEARCH_SECONDS = 100, 15


def add_acts(acts: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    players = acts.add_parser("players", help="find players")
    players.add_argument(
        "search", type=printable, nargs="?", default="", metavar="TEXT", help="a part of a name or a username, or an id"
    )
    players.add_argument("--only", type=printable, metavar="KIND", help="account, guest, bot, banned or a role")
    players.set_defaults(perform=_players)
    log = acts.add_parser("log", help="show what admins and the host have done, the newest first")
    log.set_defaults(perform=_log)
    for act in (players, log):
        act.add_argument("--limit", type=_positive, default=50, metavar="N", help="default: 50")
    acts.add_parser("waiting", help="show the cases and reports that wait for admins").set_defaults(perform=_waiting)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


async def _players(arguments: argparse.Namespace) -> list[str]:
    asked, lines = pb.SearchPlayersRequest(search=arguments.search, only=arguments.only), list[str]()
    async with admin_client.channel(arguments.data, "accounts") as channel:
        while asked.after or not asked.limit:
            if len(lines) == arguments.limit:
                return [*lines, "There may be more: narrow the search, or raise --limit."]
            asked.limit = min(PAGE, arguments.limit - len(lines))
            page = await call(SiteServiceStub(channel).SearchPlayers, asked, SEARCH_SECONDS)
            lines, asked.after = [*lines, *map(_player_line, page.players)], page.next
    return lines or ["Nobody is found."]


def _player_line(found: pb.FoundPlayer) -> str:
    profile = found.profile
    notes = [f"@{profile.username}" if profile.username else "closed" if profile.closed else "guest", *profile.roles]
    notes += [f"a bot of {profile.owner.name}"] * profile.HasField("owner") + [f"banned: {found.ban}"] * profile.banned
    return f"{profile.player.id}  {profile.player.name}  ({', '.join(notes)})"


async def _log(arguments: argparse.Namespace) -> list[str]:
    asked, events = pb.ListAdminEventsRequest(), list[pb.AdminEvent]()
    async with admin_client.channel(arguments.data, "accounts") as channel:
        while (asked.before or not asked.limit) and len(events) < arguments.limit:
            asked.limit = min(PAGE, arguments.limit - len(events))
            page = await call(SiteServiceStub(channel).ListAdminEvents, asked)
            events, asked.before = [*events, *page.events], page.next
    whom = [f"; player: {each.player.name} ({each.player.id})" if each.player.id else "" for each in events]
    return [event_line(each) + to for each, to in zip(events, whom, strict=True)] or ["Nothing has been done yet."]


async def _waiting(arguments: argparse.Namespace) -> list[str]:
    """The host has no say in either, so it is shown what the admins are."""
    async with admin_client.channel(arguments.data, "accounts") as channel:
        grants = (await call(AccountsServiceStub(channel).ListRoles, ListRolesRequest())).grants
    if not (admins := [grant.player.id for grant in grants if grant.role == "admin"]):
        raise Failure("this site has no admin to hear cases and reports; `fairtable admin link` makes the first")
    cases, site = dict[str, Any](), admin_client.site_url(arguments.data)
    async with admin_client.channel(arguments.data, "review") as channel:
        for admin in admins:
            listed = await call(ReviewServiceStub(channel).ListCases, ListCasesRequest(reader=admin, queue=True))
            cases |= {case["id"]: case for case in json.loads(listed.listing)["cases"]}
    async with admin_client.channel(arguments.data, "messages") as channel:
        asked = GetChatModerationRequest(scope="site", reader=admins[0])
        reports = json.loads((await call(ChatServiceStub(channel).GetChatModeration, asked)).moderation)["reports"]
    lines = [f"{time_of(case['raised_at'])}  case ({case['ground']})  {site}/cases/{id}" for id, case in cases.items()]
    lines += [f"{time_of(each['at'])}  reported message by {each['author']['name']}  {site}/cases" for each in reports]
    return lines or ["Nothing waits."]
