"""A tournament's room, its lines to the director, and moderation."""

import pytest

from tests.support.chat import SERVICES, notices, texts, watching
from tests.support.limits import stated
from tests.support.roles import member
from tests.support.tournaments import new_tournament, refusal, sit_together, table_of

pytestmark = pytest.mark.services(*SERVICES)


async def appointed(platform, people, tournament, role):
    official = await member(platform, people, role.title())
    await tournament.appoint(official.username, role)
    await official.tournaments[tournament.id].accept_role()
    return official


async def test_a_delayed_tournaments_room_and_lines_are_for_their_members(platform, people):
    tournament, (ann, bob) = await new_tournament(people, 2, spectator_delay=600)
    id, director, stranger = tournament.id, tournament.director, await people.guest()
    arbiter, commentator = [await appointed(platform, people, tournament, role) for role in ("arbiter", "commentator")]
    line = ann.chat.line(id, ann.number)
    async with (
        watching(people, director, id) as directors,
        watching(people, bob, id) as bobs,
        watching(people, commentator, id) as commentators,
    ):
        await line.send("I will be late.")
        last = await line.send("By ten minutes.")
        assert (await directors.next("chat_message"))["message"]["room"] == line.id
        await tournament.edit(ann.number, "Ann Given")
        await ann.chat.room(id).send("I won.")
        assert (await bobs.next("chat_message"))["message"]["text"] == "I won."
        await commentator.chat.block(ann.id)
        assert [await commentators.next("chat_changed")] == commentators.heard
    await arbiter.chat.room(id).send("Quiet, please.")
    said = (await bob.chat.room(id).get())["messages"]
    assert [(m["author"]["name"], m["role"]) for m in said] == [("Ann Given", None), ("Arbiter", "arbiter")]
    for outsider, room in (
        (stranger, id),
        (commentator, id),
        (bob, line.id),
        (arbiter, line.id),
        (director, f"{id}-9"),
    ):
        assert await refusal(outsider.chat.room(room).get()) == "not_in_chat"
        assert await refusal(outsider.chat.room(room).send("Hello")) == "not_in_chat"

    assert await refusal(arbiter.chat.lines(id)) == "forbidden"
    assert [(each["name"], each["unread"]) for each in await director.chat.lines(id)] == [("Ann Given", 2)]
    (notice,) = await notices(people, director, "director_message")
    assert notice["link"] == f"/t/{id}/chat?line={ann.number}" and "late" not in str(notice)
    async with watching(people, director, id) as directors:
        assert (await directors.next("chat_unread"))["rooms"] == {id: 2, line.id: 2}
    await director.chat.room(line.id).mark_read(last["id"])
    assert [each["unread"] for each in await director.chat.lines(id)] == [0]
    assert await notices(people, director, "director_message") == []
    answer = await director.chat.room(line.id).send("Noted.")
    assert len(await notices(people, ann, "director_message")) == 1
    await director.chat.room(line.id).delete(answer["id"])
    assert await notices(people, ann, "director_message") == []

    await tournament.dismiss(arbiter.id)
    assert await refusal(arbiter.chat.room(id).get()) == "not_in_chat"


async def test_a_silence_holds_for_the_entry_and_leaves_the_line_open(platform, people, clock):
    tournament, (bob,) = await new_tournament(people, 1)
    id, staff = tournament.id, tournament.director.chat.moderation(tournament.id)
    await tournament.import_roster(b"name\nAnn\n")
    link, phone, laptop = (await tournament.entrants())[1]["link"], *await people.guests(2)
    phone.tournament = phone.tournaments[id]
    await phone.tournament.enter(link)
    await tournament.start()
    match = await sit_together([phone, bob])
    rude = await phone.chat.room(match).send("Rude.")

    shortest, longest_days = stated("A silence")
    for seconds in (shortest - 1, longest_days * 86_400 + 1):
        assert await refusal(staff.silence(phone.id, seconds)) == "invalid"
    assert await refusal(bob.chat.moderation(id).silence(phone.id, shortest)) == "forbidden"
    assert await refusal(staff.silence(tournament.director.id, shortest)) == "forbidden"
    await staff.silence(phone.id, longest_days * 86_400)
    (notice,) = await notices(people, phone, "silenced")
    assert notice["deadline"] == (await phone.chat.room(id).get())["silenced_until"]
    assert await refusal(phone.chat.room(match).send("More.")) == "silenced"

    laptop.tournament = laptop.tournaments[id]
    await laptop.tournament.enter(link)
    await platform.restart()
    assert await table_of(laptop) == match
    assert await refusal(phone.chat.room(match).get()) == await refusal(phone.chat.room(id).get()) == "not_in_chat"
    assert await refusal(laptop.chat.room(id).send("More.")) == "silenced"
    await laptop.chat.room(match).delete(rude["id"])
    assert [silence["player"] for silence in (await staff.get())["silences"]] == [{"id": laptop.id, "name": "Ann"}]
    line, (most, _) = laptop.chat.line(id, 2), stated("Messages from a silenced player")
    for _ in range(most):
        await line.delete((await line.send("Sorry."))["id"])
    assert await refusal(line.send("Sorry.")) == "silenced_line"
    await staff.end_silence(laptop.id)
    await laptop.chat.room(id).send("Thank you.")

    await staff.silence(bob.id, shortest)
    await clock.jump(shortest)
    await bob.chat.room(id).send("It has run out.")
    await staff.switch(room=False, tables=False)
    assert {await refusal(bob.chat.room(room).send("Hello")) for room in (id, match)} == {"chat_off"}
    await bob.chat.line(id, bob.number).send("Why?")
    await tournament.director.chat.room(id).send("It is off for now.")
    assert await texts(bob, id) == ["Thank you.", "It has run out.", "It is off for now."]


async def test_a_report_goes_to_the_staff_or_else_to_the_site(platform, people):
    tournament, (ann, bob) = await new_tournament(people, 2)
    id, director, admin = tournament.id, tournament.director, await member(platform, people, "Admin", "admin")
    staff, site = director.chat.moderation(id), admin.chat.moderation()
    rude, harmless = [(await ann.chat.room(id).send(text))["id"] for text in ("Rude.", "Harmless.")]
    directors = (await director.chat.room(id).send("Ruder."))["id"]
    for message in (rude, rude, harmless, directors):
        await bob.chat.room(id).report(message)

    async def waiting(moderation):
        return [(report["text"], report["reporters"]) for report in (await moderation.get())["reports"]]

    assert (await waiting(staff), await waiting(site)) == ([("Rude.", 1), ("Harmless.", 1)], [("Ruder.", 1)])
    assert [len(await notices(people, each, "chat_report")) for each in (director, admin)] == [1, 1]
    assert (
        await refusal(bob.chat.moderation(id).get()) == await refusal(director.chat.moderation().get()) == "forbidden"
    )
    assert await refusal(director.chat.room(id).dismiss_report(directors)) == "forbidden"
    assert await refusal(admin.chat.room(id).delete(harmless)) == "not_in_chat"

    await ann.chat.room(id).delete(rude)
    await director.chat.room(id).dismiss_report(harmless)
    await bob.chat.room(id).report(harmless)
    assert await waiting(staff) == [(None, 1)]
    await director.chat.room(id).dismiss_report(rude)
    await admin.chat.room(id).delete(directors)
    assert (await waiting(staff), await waiting(site), await texts(bob, id)) == ([], [], ["Harmless."])
    assert [await notices(people, each, "chat_report") for each in (director, admin)] == [[], []]

    await site.silence(ann.id, 600)
    assert await refusal(ann.chat.room(id).send("More.")) == "silenced"
    assert [silence["player"]["id"] for silence in (await site.get())["silences"]] == [ann.id]
    await admin.admin.ban(bob.id, "Spam.")
    assert await refusal(bob.chat.room(id).send("More.")) == "banned"


@pytest.mark.services(*SERVICES, "engine-bugrace-0", "dealer", "review")
async def test_a_races_chat_is_off_until_turned_on_and_its_arbiter_reads_it(platform, people):
    tournament, racers = await new_tournament(people, 3, "bugrace")
    director, ann, admin = tournament.director, racers[0], await member(platform, people, "Admin", "admin")
    await tournament.start()
    room, log = ann.chat.room(match := await sit_together(racers)), await tournament.minutes()
    assert (await room.get())["off"] and await refusal(room.send("Block red.")) == "chat_off"
    await director.chat.moderation(tournament.id).switch(tables=True)
    await room.send("Block red.")
    assert await tournament.minutes() == log
    assert await refusal(director.chat.room(match).get()) == "not_in_chat"

    case = (await racers[1].cases.open(match, "other", "They agreed to block me."))["id"]
    assert [message["text"] for message in await director.chat.in_case(case)] == ["Block red."]
    assert [await refusal(each.chat.in_case(case)) for each in (racers[1], admin)] == ["forbidden", "no_such_case"]
    await director.cases.rule(case, "dismiss", "It changed nothing.")
    assert await refusal(director.chat.in_case(case)) == "forbidden"
