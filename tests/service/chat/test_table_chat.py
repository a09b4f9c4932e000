"""Chat at a table, and what all rooms share: deleting, muting, blocking, erasing and expiring."""

import asyncio
import json

import pytest

from tests.support.chat import SERVICES, notices, texts, watching
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import refusal

pytestmark = pytest.mark.services(*SERVICES)

MARKUP = "<b>hi</b> https://example.org\nsecond line"


def on_disk(platform, text):
    return text.encode() in platform.stored_bytes()


async def test_a_tables_players_talk_before_during_and_after_the_game(platform, people):
    ann, bob, stranger = await people.guests(3)
    route = f"matches/{(match := await ann.create_match('boop', 2))}/chat"
    await ann.sit(match)
    assert (await people.http("POST", route, ann, {"text": "Anyone?"})).status == 201
    await bob.sit(match)
    twice = [people.http("POST", route, bob, {"text": f"\u202e{MARKUP}\x1b\0 ", "key": "k"}) for _ in range(2)]
    first, second = await asyncio.gather(*twice)
    assert first.body == second.body
    await bob.resign(match)
    await platform.restart()
    assert (await people.http("POST", route, bob, {"text": MARKUP, "key": "k"})).body == first.body
    assert (await people.http("POST", route, bob, {"text": "Other", "key": "k"})).refusal == (409, "key_reused")
    await ann.chat.room(match).send("Good game.")
    said = (await people.http("GET", route, bob)).body["messages"]
    assert [(m["author"]["id"], m["text"]) for m in said] == [
        (ann.id, "Anyone?"),
        (bob.id, MARKUP),
        (ann.id, "Good game."),
    ]
    assert b"Anyone?" not in await ann.record(match)

    for method, body in (("GET", None), ("POST", {"text": "Hello"})):
        assert (await people.http(method, route, stranger, body)).refusal == (403, "forbidden")
        assert (await people.http(method, route, None, body)).refusal == (401, "no_token")
    for id in (said[0]["id"], 1):
        for verb in ("delete", "report", "dismiss_report"):
            assert await refusal(getattr(stranger.chat.room(match), verb)(id)) == "not_in_chat"
    assert await refusal(bob.chat.room(match).delete(said[0]["id"])) == "forbidden"
    assert await refusal(ann.chat.room("nowhere").get()) == "no_such_match"

    longest, most_lines = stated("One message of a chat")
    room = ann.chat.room(match)
    await room.send("я" * longest)
    await room.send("x\n" * most_lines)
    assert await refusal(room.send("я" * (longest + 1))) == "invalid"
    assert await refusal(room.send("x\n" * (most_lines + 1))) == "too_many_lines"
    assert await refusal(room.send(" \u200b\n")) == "text_empty"


async def test_messages_and_deletions_reach_only_those_who_want_them(platform, people):
    match, (ann, bob) = await people.table()
    stranger, anns, bobs = await people.guest(), ann.chat.room(match), bob.chat.room(match)
    await anns.send("Before you came.")
    async with watching(people, bob, match) as live, watching(people, stranger, match) as outside:
        assert (await live.next("chat_unread"))["rooms"] == {match: 1}
        sent = await anns.send("A slip.")
        assert (await live.next("chat_message"))["message"] == sent
        await bobs.mark_read(sent["id"])
        assert (await live.next("chat_read"))["room"] == match
        await anns.delete(sent["id"])
        await anns.delete(sent["id"])
        assert (await live.next("chat_deleted"))["id"] == sent["id"]

        await bobs.mute()
        await anns.send("While muted.")
        assert (await bobs.get())["unread"] == 0
        await bobs.mute(False)
        await bob.chat.block(ann.id)
        await anns.send("While blocked.")
        assert [player["id"] for player in await bob.chat.blocked()] == [ann.id]
        assert (await texts(bob, match), (await bobs.get())["hidden"]) == ([], 3)
        await bob.chat.unblock(ann.id)
        await anns.send("Heard again.")
        assert (await live.next("chat_message"))["message"]["text"] == "Heard again."

        await platform.stop("messages")
        await ann.act(match, 0, "kc3")
        await platform.start("messages")
        assert (await live.next("chat_unread"))["rooms"] == {match: 3}
        following = bobs.follow(after=sent["id"])
        assert [(await anext(following))["text"] for _ in range(3)][-1] == "Heard again."
        await anns.send("Live.")
        assert (await anext(following))["text"] == "Live."
        await following.aclose()

        # This reaches the stranger after all that came before it.
        await stranger.chat.block(ann.id)
        assert [await outside.next("chat_changed")] == outside.heard


@pytest.mark.services(*SERVICES, "review")
async def test_a_guests_words_and_blocks_follow_them_and_go_with_the_account(platform, people):
    match, (guest, bob) = await people.table()
    account, pest = await member(platform, people, "Ann"), await people.guest("Pest")
    await guest.chat.room(match).send("Said as a guest.")
    await guest.chat.block(pest.id)
    await bob.chat.block(guest.id)
    await guest.sign_in(account.username, PASSWORD)

    async def handed_over():
        return [player["id"] for player in await bob.chat.blocked()] == [account.id]

    await until(handed_over)
    chat = await account.chat.room(match).get()
    assert [(m["author"]["name"], m["member"]) for m in chat["messages"]] == [("Ann", chat["member"])]
    assert json.loads(await account.export())["chat"] == {
        "messages": chat["messages"],
        "blocked": [{"id": pest.id, "name": "Pest"}],
    }
    for sender in (pest, bob):
        await sender.create_match("boop", reserved=[sender.id, account.id])
    challenges = await until(lambda: notices(people, account, "challenge"))
    assert [notice["players"][0]["id"] for notice in challenges] == [bob.id]
    await bob.chat.room(match).send("Bob's stays.")
    await account.close_account(PASSWORD)
    assert (await texts(bob, match), await bob.chat.blocked()) == (["Bob's stays."], [])
    assert (await bob.chat.room(match).get())["hidden"] == 0
    await until(lambda: not on_disk(platform, "Said as a guest."))


async def test_text_is_in_no_event_and_is_erased_when_deleted_or_old(platform, people, clock):
    match, (ann, bob) = await people.table()
    admin, room = await member(platform, people, "Admin", "admin"), ann.chat.room(match)
    regretted, rude, kept = [await room.send(text) for text in ("Regretted words", "Rude words", "Kept words")]
    await bob.chat.room(match).report(rude["id"])
    await bob.chat.room(match).mute()
    await room.delete(regretted["id"])
    await admin.chat.room(match).delete(rude["id"])
    await ann.resign(match)
    await until(lambda: not on_disk(platform, "Regretted words") and not on_disk(platform, "Rude words"))
    assert on_disk(platform, "Kept words") and on_disk(platform, "chat_message_deleted")
    assert not any(b" words" in message for _, message in platform.bus.messages)

    _, days = stated("Messages that a room keeps")
    await clock.jump(days * 86_400 - 600)
    assert await texts(ann, match) == [kept["text"]]
    await clock.jump(600)
    assert await texts(ann, match) == []
    await clock.jump(3600)
    await until(lambda: not on_disk(platform, "Kept words"))
    assert not (await bob.chat.room(match).get())["muted"]
