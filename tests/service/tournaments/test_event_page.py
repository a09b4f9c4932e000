"""An event's page: who may write it, where it shows, and how it goes."""

import io

import pytest
from PIL import Image

from fairtable_tournaments.event_page import picture_room
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import account, new_tournament, reaches, refusal

pytestmark = pytest.mark.services("accounts", "tournaments", "gateway")


def poster(colour="teal"):
    Image.new("RGB", (300, 200), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.services("accounts", "tournaments", "messages", "gateway")
async def test_a_page_is_written_shared_and_removed(platform, people):
    tournament, (player,) = await new_tournament(people, 1)
    page, before = tournament.page, await player.tournament.get()
    assert (before.page, await refusal(page.picture())) == (None, "not_found")

    words = 'Tea & "cakes" <b>at</b> **eight**'
    written = await page.edit(description=words, contact="desk@example.org")
    assert written["formatted"] == await page.preview(description=words, contact="desk@example.org")
    assert await refusal(page.set_picture(b"<svg/>")) == "picture_svg"
    picture = (await page.set_picture(poster(), "Two cats"))["picture"]
    after = await reaches(player.tournament, lambda state: state.page)
    assert after.page["picture"] == picture and (picture["width"], picture["alt"]) == (300, "Two cats")
    assert (await people.http("GET", f"tournaments/{tournament.id}")).body["seq"] == 2, "the log has not grown"

    await platform.restart("tournaments")
    assert (await player.tournament.get()).page == after.page
    served = await people.http("GET", picture["path"])
    assert Image.open(io.BytesIO(served.body)).get_format_mimetype() == served.headers["Content-Type"]
    document = (await people.http("GET", f"/t/{tournament.id}")).body.decode()
    assert 'og:description" content="Tea &amp; &quot;cakes&quot; &lt;b&gt;at&lt;/b&gt; eight"' in document
    assert f'og:image" content="{people.url}{picture["path"]}"' in document

    again = tournament.director.tournaments[(await tournament.run_again())["evening"]].page
    assert ((await again.get())["texts"], await again.picture()) == ((await page.get())["texts"], served.body)
    await again.remove()

    await tournament.amend(private=True)
    document = (await people.http("GET", f"/t/{tournament.id}/join")).body.decode()
    assert ("noindex" in document, "cakes" in document, "og:image" in document) == (True, False, False)

    admin = await member(platform, people, "Admin", "admin")
    assert await refusal(admin.tournaments[tournament.id].page.edit(prizes="Mine")) == "forbidden"
    await admin.tournaments[tournament.id].page.remove()
    removed = await page.get()
    assert removed["removed_at"] and not any(removed["texts"].values())
    assert ((await tournament.get()).page, await refusal(page.picture())) == (None, "not_found")
    (notice,) = await until(tournament.director.inbox.notices)
    assert (notice["kind"], notice["link"]) == ("page_removed", f"/t/{tournament.id}/page")
    await until(lambda: b"desk@example.org" not in platform.stored_bytes())
    assert served.body[-200:] not in platform.stored_bytes()


async def test_two_directors_keep_each_others_words_and_a_barred_ones_are_erased(platform, people):
    tournament, _ = await new_tournament(people, 0)
    deputy = await account(people, "Deputy")
    await tournament.appoint(deputy.id, "director")
    ours, theirs = tournament.page, deputy.tournaments[tournament.id].page
    read = (await ours.get())["revision"]
    await theirs.edit(contact="Ring me", revision=read)
    await theirs.edit(contact="Ring me", revision=read)
    assert await refusal(ours.edit(contact="Write to me", revision=read)) == "page_changed"
    await ours.edit(description="я" * 8000)
    await theirs.set_picture(poster())

    await tournament.cancel("Rain")
    assert (await ours.edit(prizes="Next week"))["texts"]["contact"] == "Ring me"

    await deputy.close_account(PASSWORD)
    await reaches(tournament, lambda state: not state.page["picture"])
    left = (await ours.get())["texts"]
    assert (left["contact"], len(left["description"])) == ("", 8000)

    admin = await member(platform, people, "Admin", "admin")
    await admin.admin.ban(tournament.director.id, "Advertising")
    await reaches(admin.tournaments[tournament.id], lambda state: state.page is None)


async def test_a_closed_tournaments_picture_gives_way_and_an_open_ones_is_only_replaced(people, monkeypatch):
    monkeypatch.setattr(picture_room, "MOST_AN_ORGANISER", 1)
    first, _ = await new_tournament(people, 0)
    second, _ = await new_tournament(people, 0, director=first.director)
    earlier, later = [(await first.page.set_picture(poster(colour)))["picture"] for colour in ("red", "blue")]
    assert earlier["path"] != later["path"]
    assert await refusal(second.page.set_picture(poster())) == "too_many_pictures"
    await first.cancel("Rain")
    await second.page.set_picture(poster())
    assert ((await first.get()).page, await refusal(first.page.picture())) == (None, "not_found")
    assert (await second.page.remove_picture())["picture"] is None
