"""The site's settings, who may come in, and the first admin."""

import asyncio

import pytest

from fairtable_accounts.site import invitations
from fairtable_cli.failure import Failure
from fairtable_cli.terminal.credentials import token_for
from fairtable_proto.v1.site_pb2 import CreateFirstAdminLinkRequest
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from tests.support.limits import stated
from tests.support.roles import PASSWORD, grant, member
from tests.support.rpc import call_service
from tests.support.tournaments import new_tournament, refusal

pytestmark = pytest.mark.services("gateway", "accounts")


async def first_admin_link(platform):
    asked = CreateFirstAdminLinkRequest()
    return (await call_service(platform, "accounts", SiteServiceStub, "CreateFirstAdminLink", asked, "operator")).path


def sign_up(people, username, link=None):
    return people.onlooker().create_account(username, PASSWORD, invitation=link)


async def test_the_settings_are_public_stay_text_and_outlast_a_rebuild(platform, people):
    admin, other = await member(platform, people, "Admin", "admin"), await member(platform, people)
    assert (await people.http("GET", "session")).body == {"player": None}
    assert await refusal(other.admin.change_site(name="Mine")) == "forbidden"
    contact, privacy = stated("The site's contact")
    for part, most in (("contact", contact), ("privacy", privacy)):
        await admin.admin.change_site(**{part: "ж" * most})
        assert await refusal(admin.admin.change_site(**{part: "ж" * (most + 1)})) == "invalid"
    assert await refusal(admin.admin.change_site(name="Lost", privacy="> " * 20 + "deep")) == "nested_too_deep"
    assert (await other.site())["name"] is None

    name = 'Клуб </title>"<b>'
    for _ in range(2):
        site = await admin.admin.change_site(name=f" {name} ", contact="ann@example.org", privacy="<script>")
    assert site["contact"][0]["children"][0]["href"] == "mailto:ann@example.org"
    assert site["privacy"] == [{"type": "paragraph", "children": [{"type": "text", "text": "<script>"}]}]
    summary = {"name": name, "contact": site["contact"], "has_privacy": True, "guests_open": True, "signups_open": True}
    assert (await people.http("GET", "session")).body["site"] == summary
    assert "<title>Клуб &lt;/title&gt;&quot;&lt;b&gt;</title>" in (await people.http("GET", "/")).body.decode()
    assert "Клуб".encode() in (await people.http("GET", "/manifest.webmanifest")).body
    log = [event async for event in admin.admin.log(page=2)]
    changes = [(event["by"]["id"], event["details"]) for event in log if event["kind"] == "site_changed"]
    assert (len(changes), changes[0]) == (3, (admin.id, {"name": name, "contact": "changed", "privacy": "changed"}))

    await platform.stop("accounts")
    assert await other.site() == site
    await platform.stop()
    await platform.rebuild()
    await platform.start("gateway", "accounts")
    assert (await other.site(), [event async for event in admin.admin.log()]) == (site, log)


async def test_a_closed_site_keeps_its_people_and_takes_new_ones_by_invitation(
    platform, people, clock, monkeypatch, tmp_path
):
    admin, guest = await member(platform, people, "Admin", "admin"), await people.guest("Early")
    await admin.admin.change_site(guests_open=False)
    assert await refusal(people.guest()) == "guests_closed"
    await sign_up(people, "walked-in")
    await admin.admin.change_site(signups_open=False)
    assert await refusal(sign_up(people, "late")) == "signups_closed"
    assert await refusal(guest.create_account("early", PASSWORD)) == "signups_closed"
    assert await refusal(sign_up(people, "late", "made-up")) == "dead_invitation"
    assert (await guest.me()).name == "Early"
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with pytest.raises(Failure, match="--sign-in"):
        await token_for(platform.url, "walked-in")
    token = await token_for(platform.url, "walked-in", PASSWORD)
    assert (await people.onlooker(token).session()).username == "walked-in"
    assert await token_for(platform.url, "walked-in") == token
    assert (await people.http("POST", "me/bots", admin, {"username": "house-pet"})).status == 201

    assert await refusal(guest.admin.invite()) == await refusal(guest.admin.invitations()) == "forbidden"
    link = (await admin.admin.invite("The juniors", uses=2))["path"]
    assert await refusal(sign_up(people, "walked-in", link)) == "username_taken"
    opened = await guest.create_account("early", PASSWORD, invitation=link)
    assert (opened.id, opened.roles) == (guest.id, [])
    assert [(each["label"], each["uses_left"]) for each in await admin.admin.invitations()] == [("The juniors", 1)]
    both = await asyncio.gather(*(sign_up(people, name, link) for name in ("ann", "bob")), return_exceptions=True)
    assert [each.reason for each in both if isinstance(each, Exception)] == ["dead_invitation"]

    most_open, uses, lasts = stated("Invitations to sign up")
    assert most_open == invitations.MOST_OPEN
    monkeypatch.setattr("fairtable_accounts.site.rpc.MOST_OPEN", 2)
    assert await refusal(admin.admin.invite(uses=uses + 1)) == "invalid"
    revoked, expiring = await admin.admin.invite(), await admin.admin.invite(uses=uses)
    assert await refusal(admin.admin.invite()) == "too_many"
    await admin.admin.revoke_invitation(revoked["id"])
    assert await refusal(sign_up(people, "late", revoked["path"])) == "dead_invitation"
    await clock.jump(lasts - 600)
    await sign_up(people, "in-time", expiring["path"])
    await clock.jump(601)
    assert await refusal(sign_up(people, "late", expiring["path"])) == "dead_invitation"
    assert await admin.admin.invitations() == []


@pytest.mark.services("gateway", "accounts", "tournaments", "engine-boop-0")
async def test_only_a_trusted_organisers_personal_link_lets_a_guest_into_a_closed_site(platform, people):
    admin, director = await member(platform, people, "Admin", "admin"), await member(platform, people)
    tournament, _ = await new_tournament(people, 0, director=director)
    await tournament.import_roster(b"Name\nAnn\n")
    code = (await people.http("GET", f"tournaments/{tournament.id}/links.csv", director)).body.decode()
    link = {"tournament": tournament.id, "link": code.rpartition("#")[2].strip()}
    await admin.admin.change_site(name="Boop & Co", guests_open=False)
    assert b'"og:site_name" content="Boop &amp; Co"' in (await people.http("GET", f"/t/{tournament.id}")).body

    ann = people.onlooker()
    assert await refusal(ann.guest("Ann", personal_link=link)) == "guests_closed"
    await grant(platform, director.id, "organiser")
    assert await refusal(ann.guest("Ann", personal_link=link | {"link": "1-0"})) == "bad_link"
    await ann.guest("Ann", personal_link=link)
    assert (await ann.tournaments[tournament.id].enter(link=link["link"])).my_number == 1
    await admin.admin.close_tournament(tournament.id, "Not here.")
    assert await refusal(ann.guest("Ann", personal_link=link)) == "guests_closed"


async def test_the_first_admins_link_works_once_and_the_last_admin_cannot_leave(platform, people):
    links = [await first_admin_link(platform) for _ in range(3)]
    secret = links[0].removeprefix("/setup#")
    assert (await people.http("POST", "invitations/check", body={"secret": secret})).body["admin"]
    assert await refusal((await people.guest()).admin.become_first(links[0])) == "no_account"
    first, second = await member(platform, people), await member(platform, people)
    for _ in range(2):
        await first.admin.become_first(links[0])
    assert (await first.session()).roles == ["admin"]
    assert {await refusal(second.admin.become_first(link)) for link in links} == {"dead_admin_link"}
    assert await first_admin_link(platform) == ""
    assert secret.encode() not in platform.stored_bytes()

    await first.grant_role(second.id, "admin")
    await first.admin.ban(second.id, "Away.")
    assert await refusal(first.revoke_role(first.id, "admin")) == "last_admin"
    assert await refusal(first.close_account(PASSWORD)) == "last_admin"
    await first.admin.change_site(guests_open=False, signups_open=False)
    await first.admin.unban(second.id)
    await first.close_account(PASSWORD)

    await grant(platform, second.id, "admin", held=False)
    assert await refusal(sign_up(people, "third", links[1])) == "dead_admin_link"
    unused = await first_admin_link(platform)
    await grant(platform, second.id, "admin")
    await grant(platform, second.id, "admin", held=False)
    assert await refusal(sign_up(people, "third", unused)) == "dead_admin_link"
    fresh = [await first_admin_link(platform) for _ in range(2)]
    racing = (sign_up(people, f"racer{number}", link) for number, link in enumerate(fresh))
    both = await asyncio.gather(*racing, return_exceptions=True)
    assert [each.roles for each in both if not isinstance(each, Exception)] == [["admin"]]
