"""The site's settings, and the links that let people in."""

import argparse
from pathlib import Path

from fairtable_cli.administration.wording import time_of
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import printable
from fairtable_cli.supervisor import admin_client, first_admin
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from fairtable_runtime.rpc import call


def add_acts(acts: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    acts.add_parser("link", help="make a new link for the first admin").set_defaults(perform=_link)
    site = acts.add_parser("site", help="show or change the site's name, contact, privacy notice and who may come in")
    site.add_argument("--name", type=printable, help="'' erases it")
    site.add_argument("--contact", type=printable, metavar="TEXT", help="Markdown; '' erases it")
    site.add_argument("--privacy", type=Path, metavar="FILE", help="Markdown in UTF-8; an empty file erases it")
    site.add_argument("--guests", choices=("open", "closed"))
    site.add_argument("--signups", choices=("open", "closed"))
    site.set_defaults(perform=_site)
    invite = acts.add_parser("invite", help="make a link with which people sign up while sign-ups are closed")
    invite.add_argument("--label", type=printable, default="", help="your note of whom it is for")
    invite.add_argument("--uses", type=int, default=1, metavar="N", help="how many accounts it opens (default: 1)")
    invite.set_defaults(perform=_invite)
    acts.add_parser("invitations", help="show the invitations that work").set_defaults(perform=_invitations)
    uninvite = acts.add_parser("uninvite", help="end an invitation")
    uninvite.add_argument("id", type=printable, metavar="ID", help="as `invitations` shows it")
    uninvite.set_defaults(perform=_uninvite)


async def _link(arguments: argparse.Namespace) -> list[str]:
    if not (path := await first_admin.new_path(arguments.data)):
        raise Failure("this site has an admin; `fairtable admin list` says who, and `grant` names another")
    return first_admin.lines_for(admin_client.site_url(arguments.data) + path)


async def _site(arguments: argparse.Namespace) -> list[str]:
    asked = pb.ChangeSiteRequest(
        name=arguments.name,
        contact=arguments.contact,
        privacy=arguments.privacy and _text_in(arguments.privacy),
        guests_open=arguments.guests and arguments.guests == "open",
        signups_open=arguments.signups and arguments.signups == "open",
    )
    async with admin_client.channel(arguments.data, "accounts") as channel:
        site = (await call(SiteServiceStub(channel).ChangeSite, asked)).site
    return [
        f"name:     {site.name or 'none'}",
        f"contact:  {' '.join(site.contact.split()) or 'none'}",
        f"guests:   {'closed' if site.guests_closed else 'open'}",
        f"sign-ups: {'closed' if site.signups_closed else 'open'}",
        *(["privacy:", *(f"  {line}" for line in site.privacy.splitlines())] if site.privacy else ["privacy:  none"]),
    ]


def _text_in(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Failure(f"{file} is not text in UTF-8; save it as plain text in that encoding") from None


async def _invite(arguments: argparse.Namespace) -> list[str]:
    # The service refuses 0, and says what the bounds are.
    asked = pb.CreateSiteInvitationRequest(label=arguments.label, uses=arguments.uses * (0 < arguments.uses < 2**32))
    async with admin_client.channel(arguments.data, "accounts") as channel:
        made = await call(SiteServiceStub(channel).CreateSiteInvitation, asked)
    return [f"This link {_opens(made.invitation)}:", admin_client.site_url(arguments.data) + made.path]


async def _invitations(arguments: argparse.Namespace) -> list[str]:
    async with admin_client.channel(arguments.data, "accounts") as channel:
        listed = await call(SiteServiceStub(channel).ListSiteInvitations, pb.ListSiteInvitationsRequest())
    lines = [f"{each.id}  {_opens(each)}  {each.label}".rstrip() for each in listed.invitations]
    return lines or ["No invitation is open."]


async def _uninvite(arguments: argparse.Namespace) -> list[str]:
    async with admin_client.channel(arguments.data, "accounts") as channel:
        site = SiteServiceStub(channel)
        listed = await call(site.ListSiteInvitations, pb.ListSiteInvitationsRequest())
        if arguments.id not in (each.id for each in listed.invitations):
            raise Failure(f"no open invitation has the id {arguments.id}; `fairtable admin invitations` lists them")
        await call(site.RevokeSiteInvitation, pb.RevokeSiteInvitationRequest(invitation=arguments.id))
    return [f"invitation {arguments.id} no longer works"]


def _opens(invitation: pb.SiteInvitation) -> str:
    accounts = "one account" if invitation.uses_left == 1 else f"{invitation.uses_left} accounts"
    return f"opens {accounts} until {time_of(invitation.expires_at)}"
