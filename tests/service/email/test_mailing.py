"""A director mails the personal links."""

from urllib.parse import urlsplit

import pytest

from fairtable_messages.email import mailing
from fairtable_record.fingerprints import fingerprint
from tests.support.limits import stated
from tests.support.mail import SITE_URL, confirm_address, links_in
from tests.support.platform import until
from tests.support.roles import PASSWORD, grant
from tests.support.tournaments import account, refusal, verified

pytestmark = pytest.mark.services("gateway", "accounts", "tournaments", "messages", "review", "engine-boop-0")
OWN, IDA, TOM, PAT = (f"{name}@hidden.example.org" for name in ("director", "ida", "tom", "pat"))
ROSTER = f"""Имя;Эл. почта
Ida <b>Moss</b>;Ida Moss <{IDA}>
Tom of cheap-pills.example.com;{TOM}
Pat Lee;pat at hidden.example.org
Kim Roe;
""".encode()


async def statuses(tournament):
    """Once nothing is on its way."""

    async def settled():
        found = [row["status"] for row in (await tournament.mailing())["rows"]]
        return "queued" not in found and [found]

    return (await until(settled))[0]


def stored_addresses(platform):
    return [row for (row,) in platform.sql("messages", "SELECT value FROM erasable") if b"hidden.example" in bytes(row)]


async def test_links_are_mailed_corrected_and_erased_and_no_address_gets_out(platform, people, mail, clock, caplog):
    director, stranger = await account(people), await people.guest()
    tournament = await director.tournaments.create("Win at https://spam.example.com +1 555 123 4567", "boop")
    await tournament.import_roster(ROSTER)
    assert await statuses(tournament) == ["unsent", "unsent", "invalid", "no_address"]
    theirs = stranger.tournaments[tournament.id]
    for call in (theirs.mailing(), theirs.mail_links(), theirs.set_address(1, PAT), theirs.import_addresses(ROSTER)):
        assert await refusal(call) == "forbidden"
    assert await refusal(tournament.mail_links()) == "confirm_address_first"
    await confirm_address(people, mail, director, OWN, PASSWORD)
    assert await refusal(tournament.set_address(3, "pat")) == "bad_address"
    assert await refusal(tournament.mail_links(3)) == "no_usable_address"
    await tournament.set_address(3, PAT)
    await tournament.import_addresses(ROSTER)

    mail.refused = {PAT}
    await tournament.mail_links()
    await tournament.mail_links()
    assert await statuses(tournament) == ["sent", "sent", "refused", "no_address"]
    await tournament.mail_links(1)
    await tournament.mail_links()
    assert await statuses(tournament) and sorted(mail.attempts) == [OWN, IDA, PAT, TOM]
    to_ida, to_tom = await mail.next_to(IDA), await mail.next_to(TOM)
    assert to_ida["Subject"] == "Your link to a tournament on play.example.org"
    assert "“Ida <b>Moss</b>”" in to_ida.get_content()
    assert not any(words in to_tom.get_content() for words in ("example.com", "123 4567", OWN))
    assert fingerprint(await stranger.host_key()) in to_tom.get_content()
    join, stop = links_in(to_tom)
    assert join.startswith(f"{SITE_URL}/t/{tournament.id}/join#") and to_tom["List-Unsubscribe"] == f"<{stop}>"
    entered = await people.http("POST", f"tournaments/{tournament.id}/entrants", stranger, {"link": join.split("#")[1]})
    assert entered.status < 300 and (await tournament.mailing())["rows"][1]["opened"]

    # Opting out holds for every director and every spelling, until it is undone.
    assert (await people.http("POST", urlsplit(stop).path, data={"List-Unsubscribe": "One-Click"})).status == 200
    await tournament.set_address(4, TOM.replace("tom", "TOM+again"))
    await tournament.renew_link(1)
    assert await statuses(tournament) == ["renewed", "opted_out", "refused", "opted_out"]
    await stranger.email.unsubscribe(stop, undo=True)

    # What waits is read again when it goes: a link renewed meanwhile is the one sent, and a removed entrant gets none.
    mail.answer, mail.attempts = "451 4.3.0 Try later", []
    await tournament.mail_links(language="ru")
    await until(lambda: len(mail.attempts) == 2)
    await tournament.renew_link(1)
    await people.http("POST", f"tournaments/{tournament.id}/entrants/4/remove", director, {"why": "Ill."})
    mail.answer = None
    await platform.restart("messages")
    await clock.jump(61)
    again = await mail.next_to(IDA)
    assert again["Content-Language"] == "ru" and links_in(again)[0].endswith((await tournament.entrants())[0]["link"])
    assert await statuses(tournament) == ["sent", "sent", "refused"] and len(mail.attempts) == 3

    await tournament.set_address(3, None)
    merge = {"duplicate": 1, "why": "The same person."}
    await people.http("POST", f"tournaments/{tournament.id}/entrants/3/merge", director, merge)
    assert [(row["number"], row["address"]) for row in (await tournament.mailing())["rows"]] == [(2, TOM), (3, IDA)]

    # With the messages service down a roster is still imported, and its director is told what was not kept.
    await platform.stop("messages")
    assert not (await tournament.import_roster(b"Name,Email\nKim Fry,")).addresses_not_kept
    late = f"Name,Email\nLou Ash,{PAT}".encode()
    assert (await tournament.import_roster(late)).addresses_not_kept
    await platform.start("messages")
    assert (await tournament.import_addresses(late))["rows"][-1]["address"] == PAT

    await tournament.amend(in_person=True)
    await tournament.start()
    for board in (await until(lambda: _first_round(tournament)))["boards"]:
        result = f"tournaments/{tournament.id}/rounds/1/boards/{board['board']}/result"
        await people.http("PUT", result, director, {"places": [1, 2], "why": "Played."})
    tournament.director = director
    await verified(tournament)
    paths = ["", "/entrants", "/minutes", "/standings", "/bundle", "/links.csv", "/export.csv"]
    answers = [await people.http("GET", f"tournaments/{tournament.id}{path}", director) for path in paths]
    assert [answer.status for answer in answers] == [200] * len(paths)
    stores = list(platform.stores.names())
    events = [platform.sql(name, "SELECT * FROM stored_events") for name in stores]
    others = [platform.sql(name, "SELECT * FROM shelves") for name in stores]
    everything = repr([[bytes(v) if isinstance(v, memoryview) else v for v in r] for t in events + others for r in t])
    assert "Kim Roe" in everything
    assert "hidden.example" not in everything + repr(answers) + repr(platform.bus.messages) + caplog.text

    assert len(stored_addresses(platform)) == 4
    await clock.jump(3601)
    await until(lambda: len(stored_addresses(platform)) == 1)
    assert (await people.http("GET", "me/export", director)).body["email"]["address"] == OWN
    await people.http("POST", "me/close", director, {"password": PASSWORD})
    await until(lambda: "hidden.example" not in repr(platform.sql("messages", "SELECT * FROM erasable")))


async def _first_round(tournament):
    return (await tournament.get()).round and await tournament.round(1)


@pytest.mark.services("gateway", "accounts", "tournaments", "messages")
async def test_how_many_links_a_director_may_mail(platform, people, mail, monkeypatch):
    (an_event,), (a_director,), (an_address,) = (
        stated("Mailed links for one tournament"),
        stated("Mailed links from one director"),
        stated("Mailed links to one address"),
    )
    director = await account(people)
    await confirm_address(people, mail, director, OWN, PASSWORD)
    mail.hangs = True

    async def event(addresses):
        tournament = await director.tournaments.create("Club night", "boop")
        lines = [f"Player {number:04},{address}" for number, address in enumerate(addresses)]
        await tournament.import_roster("\n".join(["Name,Email", *lines]).encode())
        return tournament

    async def queued(tournament):
        return sum(row["status"] == "queued" for row in (await tournament.mail_links())["rows"])

    family = await event(f"family+{n}@example.org" for n in range(an_address + 1))
    assert await queued(family) == an_address
    assert await refusal(family.mail_links()) == "too_many_to_address"
    large = await event(f"player{n}@example.org" for n in range(1000))
    assert await queued(large) == an_event
    await platform.restart("messages")
    assert await refusal(large.mail_links()) == "too_many_links"
    third = await event(f"third{n}@example.org" for n in range(an_event))
    assert await queued(third) == a_director - an_event - an_address

    await grant(platform, director.id, "organiser")
    assert await queued(large) == 1000
    site = mailing.FOR_APPROVED.site._replace(most=1000 - an_event + 1)
    monkeypatch.setattr(mailing, "FOR_APPROVED", mailing.FOR_APPROVED._replace(site=site))
    assert await queued(third) == a_director - an_event - an_address + 1
    assert await refusal(third.mail_links()) == "site_mail_used_up"
